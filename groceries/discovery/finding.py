"""The steps from a craving to five options: search, parse, validate, refine."""

from groceries.discovery import advice
from groceries.discovery.search import find_recipes, page_key, site_of
from groceries.discovery.visiting import Visit, frozen, load_readers, thawed, visit_all
from groceries.models import Discovery, MealOption
from mealplanner.database import release_connection
from mealplanner.jobs.lease import Lease
from recipes.importing.web.user_agent import user_agent_for

Step = Discovery.Step

OPTIONS = 5
MOST_ROUNDS = 2
PAGES_AT_ONCE = 12
MOST_HITS = 24
MOST_UNREAD = 3


def search(lease: Lease, discovery: Discovery) -> None:
    lease.progress("Searching for recipes...", done=0, total=OPTIONS)
    with lease.fenced():
        discovery.options.all().delete()
    discovery.visited, discovery.dishes, discovery.rounds = [], [], 0
    load_readers()
    _search_for([discovery.craving], discovery)
    if discovery.search_trouble and not discovery.hits:
        return lease.fail(discovery.search_trouble)
    return _move_on(lease, discovery, Step.PARSE)


def parse(lease: Lease, discovery: Discovery) -> None:
    lease.progress("Parsing search results...")
    discovery.hits = advice.pick(lease, discovery, discovery.hits)
    _move_on(lease, discovery, Step.VALIDATE)


def validate(lease: Lease, discovery: Discovery) -> None:
    """One batch of pages. The model's picks make a batch of their own."""
    options = list(discovery.options.defer("picture", "photo"))
    known = [thawed(option.found) for option in options if option.found]
    lease.progress("Validating recipe URLs...", done=len(known), total=OPTIONS)
    batch = ([hit for hit in discovery.hits if hit.picked] or discovery.hits)[:PAGES_AT_ONCE]
    release_connection()
    wanted, user_agent = OPTIONS - len(known), user_agent_for(lease.job)
    visits = visit_all(batch, wanted=wanted, known=known, user_agent=user_agent) if batch else []
    # Unread pages are numbered after the options, so that no typed number can mean one.
    free = range(len(known) + 1, OPTIONS + 1)
    spare = range(OPTIONS + len(options) - len(known) + 1, OPTIONS + MOST_UNREAD + 1)
    read = list(zip(free, (each for each in visits if each.found), strict=False))
    unread = list(zip(spare, (each for each in visits if each.refusal), strict=False))
    discovery.hits = discovery.hits[len(batch) :]
    discovery.visited += [page_key(hit.url) for hit in batch]
    if len(known) + len(read) == OPTIONS:
        step = Step.PRESENT
    elif discovery.hits:
        step = Step.VALIDATE
    else:
        step = Step.REFINE if discovery.rounds < MOST_ROUNDS else Step.PRESENT
    with lease.fenced():
        for number, each in read + unread:
            note(MealOption(discovery=discovery, number=number, url=each.hit.url), each)
        _move_on(lease, discovery, step)


def refine(lease: Lease, discovery: Discovery) -> None:
    lease.progress("Refining search with specific dishes...")
    lacking = OPTIONS - discovery.options.filter(found__isnull=False).count()
    dishes = advice.name_dishes(lease, discovery)[: lacking + 1]
    if dishes:
        discovery.rounds += 1
        discovery.dishes += dishes
        _search_for(dishes, discovery)
    # Asking an engine that has begun to refuse only prolongs the block.
    spent = not dishes or (discovery.search_trouble and not discovery.hits)
    _move_on(lease, discovery, Step.PRESENT if spent else Step.VALIDATE)


def present(lease: Lease, discovery: Discovery) -> None:
    count = discovery.options.filter(found__isnull=False).count()
    if count:
        lease.progress("Preparing meal options...", done=count, total=OPTIONS)
        if discovery.search_trouble and count < OPTIONS:
            discovery.problem = f"There may be more than these. {discovery.search_trouble}"
        return _move_on(lease, discovery, Step.CHOOSE)
    with lease.fenced():
        # So that trying again starts afresh.
        _move_on(lease, discovery, Step.SEARCH)
        return lease.fail(_why_none(discovery))


def note(option: MealOption, visit: Visit) -> None:
    option.found = frozen(visit.found) if visit.found else None
    option.name = (option.found["title"][:300] if option.found else visit.hit.title) or site_of(option.url)
    option.refusal = visit.refusal
    if visit.prints:
        option.picture, option.photo = visit.prints.card, visit.prints.large
    option.save()


def _search_for(wanted: list[str], discovery: Discovery) -> None:
    release_connection()
    hits, discovery.search_trouble = find_recipes(wanted, sites=discovery.sites)
    discovery.hits = [hit for hit in hits if page_key(hit.url) not in discovery.visited][:MOST_HITS]


def _why_none(discovery: Discovery) -> str:
    if refused := discovery.options.first():
        return f"No recipe could be read. {refused.refusal}"
    if discovery.search_trouble:
        return discovery.search_trouble
    if discovery.visited:
        return f"None of the pages found for “{discovery.craving}” held one recipe. Try naming a dish."
    return f"The search found nothing for “{discovery.craving}”. Try other words."


def _move_on(lease: Lease, discovery: Discovery, step: Discovery.Step) -> None:
    discovery.step = step
    with lease.fenced():
        discovery.save()
