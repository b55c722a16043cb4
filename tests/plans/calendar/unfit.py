"""Accepted meals with peanuts in them, and a child who turns out to be allergic."""

from lxml import html

from tests.plans.editing.changes import accepted, address, change, people
from tests.plans.weeks import MONDAY, make_plan, slots_of
from tests.recipes.samples import STEW, add_recipe

NEXT_MONDAY = "2031-03-10"
REPLACE = "/api/household/conflicts/replace"


def stew_with(api, line, title="Harbour stew"):
    return add_recipe(api, title=title, ingredients=[*STEW["ingredients"], line])["id"]


def satay(api, title="Satay stew"):
    return stew_with(api, "50 g peanuts", title)


def accept(api, week):
    return accepted(api.post(f"{address(week)}/accept"))


def draft_of(api, *recipe_ids, start=MONDAY, **asked):
    """A dinner of each recipe, on days that follow each other."""
    end = f"{start[:-2]}{int(start[-2:]) + len(recipe_ids) - 1:02}"
    week = make_plan(api, start_date=start, end_date=end, source="library", **asked)
    for place, recipe_id in enumerate(recipe_ids):
        week = change(api, week, place, recipe_id=recipe_id)
    return week


def dinners_of(api, *recipe_ids, **asked):
    return accept(api, draft_of(api, *recipe_ids, **asked))


def add_mia(api, **rules):
    answer = api.post("/api/household/members", {"name": "Mia"} | rules)
    assert answer.status_code == 201, answer.content
    return answer.json()


def give(api, name, /, **rules):
    return accepted(api.patch(f"/api/household/members/{people(api)[name]['id']}", rules))


def add_dish(api, week, place, recipe_id, **fields):
    return accepted(api.post(f"{address(week, place)}/dishes", {"recipe_id": recipe_id} | fields))


def conflicts(api):
    return api.get("/api/household/conflicts").json()["results"]


def ids_of(rows):
    return [row["slot_id"] for row in rows]


def slot_ids(*weeks):
    return [slot["id"] for week in weeks for slot in slots_of(week)]


def notice_on(answer):
    """The page's one notice, or None."""
    assert answer.status_code == 200
    notices = html.fromstring(answer.content).xpath("//*[@id='conflicts']")
    assert len(notices) <= 1
    return notices[0] if notices else None


def listed_on(answer):
    notice = notice_on(answer)
    return [] if notice is None else [" ".join(a.text_content().split()) for a in notice.xpath(".//li/a")]
