"""Nothing of one household's is shown to, or changed by, another household or a passer-by."""

import json
import re
from dataclasses import dataclass, field
from urllib.parse import urlencode

import pytest
from django.test import Client

from mealplanner.households import accounts
from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from recipes.models import RecipeQuerySet
from tests.fixtures.furnished import Furnished, issue_secrets
from tests.groceries.discovery.walking import Walk
from tests.plans.editing.changes import say
from tests.plans.weeks import MONDAY, ask, reread, slots_of
from tests.recipes.samples import add_recipe, run_queued_jobs
from tests.stand_ins.openai_answers import draft
from tests.web.routes import ADMIN_ROUTES, ROUTES, Route, fill, names_in
from tests.web.valid_bodies import BODIES, NEED_A_NEW_HOUSEHOLD
from tests.web.visits import Belongings, all_keys, undone, visit

THEIRS, OURS = "zanzibaria", "quillwort"
METHODS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")
PUBLIC = {"/setup", "/login", "/logout", "/healthz", "/api/schema", "/api/docs", "/recipes/share"}
PUBLIC |= {"/oidc/login", "/oidc/callback"}
MISSING = 2**62


@dataclass
class Neighbours:
    victim: Furnished
    belongings: Belongings
    visitor: Furnished
    nobody: Client = field(default_factory=Client)
    faults: list[str] = field(default_factory=list)
    seen: dict[str, str] = field(default_factory=dict)  # What the visitor was shown of its own.

    def expect(self, holds, fault):
        if not holds:
            self.faults.append(fault)

    def send(self, client, method, path, body=None):
        client.raise_request_exception = False
        with undone():
            outcome = visit(client, method, path, body)
            changed = outcome.written and self.belongings.changed_tables()
        request = f"{method} {path.partition('?')[0]} {body or ''}"
        self.expect(outcome.status != 500, f"{request} crashed")
        self.expect(not changed, f"{request} changed their rows in {changed}")
        self.expect(THEIRS not in (outcome.text + outcome.location).lower(), f"{request} showed their words")
        return outcome

    def walk(self, routes):
        for route in routes:
            for method in METHODS:
                for body in BODIES.get(f"{method} {route.shape}", [{}]):
                    self._as_visitor(route, method, body)
                    self._as_nobody(route, method, body)
        return self.faults

    def _foreign_ids(self):
        """A secret link is its own permission, so the foreign secret is a real one of another kind."""
        token = self.victim.ids["token_secret"]
        return {name: token if "secret" in name else id for name, id in self.victim.ids.items()}

    def _as_visitor(self, route, method, body):
        client = self.visitor.api if route.is_api else self.visitor.pages
        request, foreign = f"{method} {route.shape} {body or ''}", self._foreign_ids()
        household = self.victim.user.household_id
        strays = {name: id for name, id in foreign.items() if name.endswith("_id")}
        strays |= {"session": foreign["session_id"], "household": household, "household_id": household}

        def send(**others):
            ids = self.visitor.blanks | others
            return self.send(client, method, f"{route.path(ids)}?{urlencode(strays)}", fill(body, ids))

        own = send()
        if method == "GET":
            self.seen[route.shape] = own.text
        if own.status == 405 or route.shape in ("/healthz", *NEED_A_NEW_HOUSEHOLD):
            return
        self.expect(own.status < 400, f"{request} needs a valid body: {own.status} {own.text[:200]!r}")
        names = [name for name in names_in([route.template, body]) if name in foreign]
        # All together too: their meal may be checked only against their plan.
        for chosen in [[name] for name in names] + [names] * (len(names) > 1):
            theirs = send(**{name: foreign[name] for name in chosen})
            missing = send(**dict.fromkeys(chosen, MISSING))
            self.expect(theirs.gist == missing.gist, f"{request} tells their {chosen} from a missing one")
            self.expect(own.gist != missing.gist or method == "OPTIONS", f"{request} ignores {chosen}")

    def _as_nobody(self, route, method, body):
        ids = self.victim.blanks | self._foreign_ids()
        outcome = self.send(self.nobody, method, route.path(ids), fill(body, ids))
        if "{secret}" in route.shape:
            refused = outcome.status in (404, 405)
        else:
            refused = outcome.status == 401 if route.is_api else outcome.location.startswith("/login")
        self.expect(refused or route.shape in PUBLIC, f"{method} {route.shape} lets anyone in")


@pytest.fixture
def neighbours(furnish, monkeypatch):
    # No worker runs, so these pages would wait in vain.
    monkeypatch.setattr("plans.pages.changing.CHAT_WAIT_SECONDS", 0)
    monkeypatch.setattr("groceries.pages.discovery.ANSWER_WAIT_SECONDS", 0)
    accounts.add_user(username="owner", admin=True)
    earlier = all_keys()
    victim = furnish(THEIRS, THEIRS)
    belongings, visitor = Belongings(earlier), furnish(OURS, OURS)
    belongings.note()
    return Neighbours(victim, belongings, visitor)


def planned(api, **asked):
    """One dinner, with the jobs that the plan starts run too."""
    week = ask(api, end_date=MONDAY, **asked).json()
    jobs = Job.objects.filter(id__gte=week["job"]["id"], status=Job.Status.QUEUED)
    while job := jobs.first():
        runner.run(job.id)
    return reread(api, week)


def test_no_route_shows_or_changes_another_households_things(neighbours):
    faults = neighbours.walk(ROUTES)

    assert not faults, "\n".join(faults)
    assert set(BODIES) <= {f"{method} {route.shape}" for method in METHODS for route in ROUTES}
    for shape in (
        "/api/recipes/export",
        "/api/household/export",
        "/api/discoveries/{discovery_id}/events",
        "/calendar/{secret}.ics",
    ):
        assert OURS in neighbours.seen[shape], f"The walk cannot read {shape}."
    forms = re.findall(r'<form[^>]*method="post".*?</form>', "".join(neighbours.seen.values()), re.S)
    assert len(forms) > 100 and not [form for form in forms if 'name="form_key"' not in form]
    in_forms = set(re.findall(r'name="(\w+_ids?)"', "".join(neighbours.seen.values())))
    assert in_forms <= {
        name for request, bodies in BODIES.items() if "/api/" not in request for name in _id_fields(bodies)
    }


def test_the_walk_notices_a_leak_an_unknown_id_and_a_missing_body(neighbours, monkeypatch):
    shapes = ("/recipes/{recipe_id}/rating", "/api/recipes/{recipe_id}/photo", "/api/recipes/{recipe_id}")
    assert not neighbours.walk(map(Route, shapes))
    monkeypatch.setattr(RecipeQuerySet, "readable_by", lambda recipes, household: recipes.all())
    monkeypatch.delitem(BODIES, "POST /api/pantry")

    faults = "\n".join(neighbours.walk(map(Route, (*shapes, "/api/pantry"))))

    for fault in ("changed their rows", "showed their words", "/photo  tells their", "needs a valid body"):
        assert fault in faults
    with pytest.raises(AssertionError, match="menu_id"):
        neighbours.walk([Route("/menus/{menu_id}")])


def _id_fields(body):
    if isinstance(body, list):
        return {name for part in body for name in _id_fields(part)}
    if isinstance(body, dict):
        return {name for name, value in body.items() if names_in(value)} | _id_fields(list(body.values()))
    return set()


def test_the_walk_fills_every_id_that_the_api_takes_in_a_body(api):
    schema = api.get("/api/schema?format=json").json()

    def id_fields(part):
        for reference in re.findall(r"#/components/schemas/(\w+)", json.dumps(part)):
            for name, shape in schema["components"]["schemas"][reference].get("properties", {}).items():
                # A discovery's version has an id's range, but names nothing.
                if str(2**63) in json.dumps(shape) and name != "version":
                    yield name
                yield from id_fields(shape)

    taken = {
        (f"{method.upper()} {path}", name)
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
        for name in id_fields(operation.get("requestBody"))
    }

    assert ("PATCH /api/household", "id") in taken
    assert taken <= {(request, name) for request, bodies in BODIES.items() for name in _id_fields(bodies)}


def test_the_admin_is_closed_to_all_but_staff(neighbours):
    household = neighbours.victim.user.household_id
    ids = {"object_id": household, "id": neighbours.victim.user.id, "content_type_id": 1}
    ids |= {"app_label": "households", "url": "anything", "other_id": 1}

    for route in set(ADMIN_ROUTES) - {Route("/admin/login/")}:
        for client in (neighbours.visitor.pages, neighbours.nobody):
            for method in ("GET", "POST"):
                outcome = neighbours.send(client, method, route.path(ids), {"post": "yes"})
                assert re.match(r"/(admin/)?login|/admin/$", outcome.location), (method, route)
    assert len(ADMIN_ROUTES) > 20 and not neighbours.faults


def test_a_secret_opens_only_its_own_kind_of_door(database):
    accounts.add_user(username="owner", admin=True)
    secrets, nobody = issue_secrets(accounts.add_user(username=THEIRS), THEIRS), Client()

    for name, secret in secrets.items():
        for route in (route for route in ROUTES if "{secret}" in route.shape):
            with undone():
                status = visit(nobody, "GET", route.shape.format(secret=secret)).status
            assert (status != 404) == (names_in(route.template) == [name]), (name, route)
        bearer = {"Authorization": f"Bearer {secret}"}
        status = visit(nobody, "GET", "/api/household", headers=bearer).status
        assert (status == 200) == (name == "token_secret"), name


def test_search_ideas_and_teachings_are_each_households_own(neighbours):
    def found(home):
        paths = [f"/api/recipes?q={q}" for q in (THEIRS, "lentil stew")]
        paths.append(f"/api/ingredient-sessions/{home.ids['session_id']}/recipes")
        taught = home.api.post("/api/ingredients/parse", {"lines": [f"1 cup {THEIRS} mix"]}).json()
        shown = [THEIRS in str(home.api.get(path).json()["results"]) for path in paths]
        return [*shown, taught["results"][0]["recognized"]]

    assert all(found(neighbours.victim))
    assert not any(found(neighbours.visitor))


def test_the_model_is_told_nothing_of_another_household(neighbours, model):
    api = neighbours.visitor.api

    week = planned(api)
    say(api, week, "Surprise me with whatever our neighbours like")
    Walk(api, cuisine_type="lentil stew")

    sent = json.dumps([request.body for request in model.requests()]).lower()
    assert OURS in sent and THEIRS not in sent
    assert not neighbours.belongings.changed_tables()


def test_a_drafted_title_is_not_matched_to_another_households_recipe(api, stranger, model):
    stew = add_recipe(stranger)
    run_queued_jobs()
    model.always("plan_draft", lambda request: draft(request.facts, [stew["title"]]))

    ours, theirs = (slots_of(planned(home))[0] for home in (api, stranger))

    assert theirs["recipe_id"] == stew["id"]
    assert ours["recipe_id"] not in (None, stew["id"])
