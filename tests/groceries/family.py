"""A week of chosen dinners, and the buttons that open its list."""

import datetime as dt

from mealplanner.vocabulary import DAYS
from tests.groceries.shopping import Shopping
from tests.plans.editing.changes import accepted, address, change
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.samples import add_recipe

MON, TUE, WED, THU, FRI, SAT, SUN, NEXT_MON, NEXT_TUE = range(9)


def day(number):
    return str(dt.date.fromisoformat(MONDAY) + dt.timedelta(days=number))


class Family:
    def __init__(self, api, pages, clock):
        self.api, self.pages, self.clock = api, pages, clock
        self.on(-1)

    def on(self, number):
        self.clock.set(day(number))

    def recipe(self, *lines, title="Chili"):
        """A whole plate, so that no side joins it on the list."""
        return add_recipe(self.api, title=title, role="meal", servings=4, ingredients=list(lines))

    def draft(self, dinners, first=MON, last=SUN):
        """`dinners` are recipes by day. The other days are skipped."""
        days = [DAYS[number % 7] for number in dinners]
        week = make_plan(self.api, start_date=day(first), end_date=day(last), enabled_days=days)
        for number, recipe in dinners.items():
            self.serve(week, number - first, recipe)
        return week

    def serve(self, week, place, recipe):
        """Cooked on the day, even if an earlier meal has the same dish."""
        change(self.api, week, place, enabled=True, recipe_id=recipe["id"], servings=4, cook_afresh=True)

    def accept(self, week):
        accepted(self.api.post(f"{address(week)}/accept"))
        return week

    def plan(self, *arguments):
        return self.accept(self.draft(*arguments))

    def delete(self, week):
        assert self.api.delete(address(week)).status_code == 204

    def list_of(self, week):
        return self._opened(self.pages.post(f"/plans/{week['plan']['id']}/list"))

    def list_for(self, first, last):
        days = {"start_date": day(first), "end_date": day(last)}
        return self._opened(self.pages.post("/lists/for-dates", days))

    def shop(self):
        return self._opened(self.pages.get("/shop"))

    def wanted(self):
        """What all the lists ask for."""
        ids = [each["id"] for each in self.api.get("/api/grocery-lists").json()["results"]]
        items = [item for id in ids for item in Shopping.numbered(self.api, id).items.values()]
        to_buy = [item for item in items if not item["on_hand"] and (item["extra"] or not item["checked"])]
        return sorted((item["food"], item["extra"] or item["quantity"]) for item in to_buy)

    def _opened(self, answer):
        assert answer.status_code == 302, answer.content
        return Shopping.numbered(self.api, int(answer.url.rpartition("/")[2]))
