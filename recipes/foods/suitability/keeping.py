"""How long a cooked dish keeps, and whether it freezes."""

from recipes.foods.catalogue.files import read_data
from recipes.foods.suitability.dish_kinds import NO_KIND, DishKind
from recipes.foods.suitability.serving import HELPING_G, Serving

_DATA = read_data("dish_kinds")
_FOODS = _DATA["foods"]
# For a dish that sounds as if it were eaten at once, but whose author says that it can wait.
_MADE_AHEAD_DAYS = 2


def keeps_days(serving: Serving, kind: DishKind) -> int:
    days = 0 if _is_eaten_at_once(serving, kind) else kind.keeps_days
    if serving.is_tagged([*_DATA["make_ahead_tags"], *_DATA["freezer_tags"]]):
        days = max(days, _MADE_AHEAD_DAYS)
    for part in serving.needed:
        food = part.nearest_in(_FOODS["keeps_days"])
        if food and part.grams >= HELPING_G:
            days = min(days, _FOODS["keeps_days"][food])
    return days


def freezes(serving: Serving, kind: DishKind) -> bool:
    if serving.is_tagged(_DATA["freezer_tags"]):
        return True
    return kind.freezes and not serving.has_helping_of(_FOODS["spoilt_by_freezing"])


def _is_eaten_at_once(serving: Serving, kind: DishKind) -> bool:
    if serving.has_helping_of(_FOODS["never_kept"]):
        return True
    if kind.wilts:
        return serving.has_helping_of(_FOODS["wilting"])
    return kind is NO_KIND and serving.has_helping_of(_FOODS["cooked_to_order"])
