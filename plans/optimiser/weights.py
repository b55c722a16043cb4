"""What each part of the score costs. The unit is one more thing to buy."""

from dataclasses import dataclass

# Each of these outweighs all that is below it, so it is paid only when nothing else fits.
EARLY_REPEAT = 1000.0
REPEATS_A_MAIN = 500.0
OVER_TIME = 300.0
UNKNOWN_TIME = 200.0
WRONG_MEAL_TYPE = 150.0
LATE_REPEAT = 80.0


@dataclass(frozen=True, slots=True)
class Weights:
    """The preferences that trade against each other."""

    # Waste
    pack_left: float = 0.8
    short_recipe: float = 0.6
    pantry: float = 0.5
    pantry_wanted: float = 5.0
    pantry_due: float = 12.0
    # Variety
    same_protein: float = 7.0
    similar_dish: float = 7.0
    same_theme: float = 0.45
    meatless_again: float = 0.8
    eaten_lately: float = 24.0
    ours_eaten_lately: float = 40.0
    rating: float = 2.0
    preferred: float = 2.5
    liked_kind: float = 4.0
    disliked_kind: float = 16.0
    own_recipe: float = 23.0
    own_already: float = 2.0  # For each other own recipe that week, so that a few last for many weeks.
    easy_repeat: float = 3.0
    shunned: float = 6.0
    whim: float = 0.8
    family_dish: float = 3.0
    season: float = 1.5
    swap: float = 1.5
    # Money
    dear: float = 3.0
    dear_again: float = 5.0
    # Effort
    weekday_hour: float = 1.0
    keeps_badly: float = 3.0
    batch_wants_side: float = 6.0
    small_fraction: float = 2.0
    shared_work: float = 3.0
    # Nutrition
    calories: float = 2.0
    calories_out_of_reach: float = 60.0
    macros: float = 14.0
    protein: float = 150.0
    unknown_calories: float = 40.0
