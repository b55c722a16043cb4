"""Two of our lists and a phone, used in any order, against a real CalDAV server."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.groceries.destinations.steps import connect, send, sync
from tests.groceries.shopping import Shopping

THINGS = ("leek", "lemon")
things, sides = st.sampled_from(THINGS), st.sampled_from([0, 0, 1])
THEIRS, REWORDED = "Post the parcel", "best "


class Family(RuleBasedStateMachine):
    def __init__(self, api, phone):
        super().__init__()
        self.api, self.phone = api, phone
        self.destination = connect(api, **phone.login)
        self.lists = [Shopping(api), Shopping(api)]
        self.deleted, self.reopened, self.ever_sent = set(), set(), set()
        self.peoples = {}  # By path: the tasks that a person ticked or reworded, as they left them.
        self.paths_seen, self.paths_now = set(), set()
        for thing in THINGS:
            self.lists[0].add(f"2 {thing}s")
        self.send(0)
        phone.add(THEIRS)

    def teardown(self):
        self.api.delete(f"/api/destinations/{self.destination['id']}")

    def tasks(self, thing, status):
        found = [each for each in self.phone.read_tasks() if thing in each[2]["SUMMARY"]]
        return sorted(
            (each for each in found if each[2]["STATUS"] == status), key=lambda each: each[2]["SUMMARY"]
        )

    @rule(side=sides, thing=things, action=st.sampled_from(["add", "tick", "untick", "remove"]))
    def here(self, side, thing, action):
        shopping = self.lists[side]
        item = shopping.items.get(thing)
        if action == "add" or item is None:
            shopping.add(f"1 {thing}")
        elif action == "remove":
            self.api.delete(f"{shopping.address}/items/{item['id']}")
        else:
            shopping.change(item, checked=action == "tick")

    @rule(side=sides, thing=things)
    def remake(self, side, thing):
        self.api.delete(self.lists[side].address)
        self.lists[side] = Shopping(self.api)
        self.lists[side].add(f"3 {thing}s")

    @rule(thing=things, action=st.sampled_from(["tick", "tick", "untick", "untick", "reword", "delete"]))
    def there(self, thing, action):
        for path, calendar, todo in self.tasks(thing, "COMPLETED" if action == "untick" else "NEEDS-ACTION")[
            :1
        ]:
            self.peoples.pop(path, None)
            if action == "delete":
                self.deleted.add(thing)
                self.phone.ask("DELETE", path)
                return
            if action == "reword":
                todo["SUMMARY"] = f"{REWORDED}{thing}s"
            else:
                todo["STATUS"] = "COMPLETED" if action == "tick" else "NEEDS-ACTION"
            if action == "untick":
                self.reopened.add(path)
            if action == "tick" or todo["SUMMARY"].startswith(REWORDED):
                self.peoples[path] = (todo["SUMMARY"], todo["STATUS"])
            self.phone.ask("PUT", path, calendar.to_ical())

    @rule()
    def fetch(self):
        if self.lists[0].id in self.ever_sent:
            assert sync(self.lists[0])["status"] == "done"

    @rule(side=sides)
    def send(self, side):
        assert send(self.lists[side], self.destination, list_name="Groceries")["status"] == "done"
        self.ever_sent.add(self.lists[side].id)
        now = {path: (todo["SUMMARY"], todo.get("STATUS")) for path, _, todo in self.phone.read_tasks()}
        assert self.peoples.items() <= now.items()
        assert not (now.keys() - self.paths_now) & self.paths_seen, "A UID was used again."
        self.paths_now, self.paths_seen = set(now), self.paths_seen | now.keys()
        to_buy = [_to_buy(each) for each in self.lists]
        for thing in THINGS:
            open_ = {
                path: title
                for path, (title, status) in now.items()
                if thing in title and status != "COMPLETED"
            }
            ours = {path: title for path, title in open_.items() if not title.startswith(REWORDED)}
            # Only a person can leave two, by rewording both.
            assert len(open_) <= 1 or not ours
            if thing in to_buy[side]:
                assert open_ or thing in self.deleted
                assert all(to_buy[side][thing] in title for title in ours.values())
            elif thing not in to_buy[1 - side]:
                assert ours.keys() <= self.reopened
            if open_:
                self.deleted.discard(thing)

    @rule(thing=things, side=sides)
    def mistap(self, thing, side):
        """Single steps seldom get this far."""
        self.there(thing, "tick")
        self.send(side)
        self.here(side, thing, "untick")
        self.send(side)
        self.there(thing, "untick")
        self.send(side)
        assert THEIRS in self.phone.tasks


def _to_buy(shopping):
    wanted = [item for item in shopping.items.values() if item["extra"] or not item["checked"]]
    return {item["food"]: item["extra"] or item["display"] for item in wanted}


def test_a_send_leaves_one_open_task_for_each_thing_to_buy(api, phone, radicale):
    quick = settings(max_examples=3, stateful_step_count=15, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Family(api, next(radicale)), settings=quick)
