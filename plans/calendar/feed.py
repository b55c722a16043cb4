"""The accepted meals as an iCalendar feed, at a secret address."""

import datetime as dt
import re
import secrets
from collections.abc import Mapping

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from mealplanner.errors import NotFound
from mealplanner.households.credentials import hash_of
from mealplanner.households.models import Household
from mealplanner.vocabulary import label
from plans.calendar.accepted import active_meals
from plans.meals.storage import load_slots
from plans.meals.week import title_of
from plans.models import CalendarFeed, Dish, Slot
from plans.pantry.frozen_stock import from_the_freezer
from recipes.foods import Swap, swaps_in_brief
from recipes.models import Recipe

PAST_SHOWN = dt.timedelta(days=365)


def feed_of(household: Household) -> CalendarFeed | None:
    return CalendarFeed.objects.filter(household=household).first()


def make_address(*, household: Household) -> str:
    """The feed's new path, which cannot be read again. The old one stops working."""
    secret = secrets.token_urlsafe(32)
    facts = {"digest": hash_of(secret), "created_at": timezone.now()}
    CalendarFeed.objects.update_or_create(household=household, defaults=facts)
    return reverse("calendar-feed", args=[secret])


def revoke_address(*, household: Household) -> None:
    CalendarFeed.objects.filter(household=household).delete()


def household_at(secret: str) -> Household:
    feed = CalendarFeed.objects.select_related("household").filter(digest=hash_of(secret)).first()
    if feed is None:
        raise NotFound("This calendar address is wrong, or has been revoked.")
    return feed.household


def write_feed(*, household: Household, site: str) -> bytes:
    """Meals are all-day events. A date has no time zone, so no calendar can move one to another day."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("VERSION", "2.0")
    calendar.add("PRODID", "-//Mealplanner//Meals//EN")
    calendar.add("METHOD", "PUBLISH")
    calendar.add("X-WR-CALNAME", "Meals")
    calendar.add("X-PUBLISHED-TTL", "PT1H")
    slots = load_slots(active_meals(household.id).filter(date__gte=household.today - PAST_SHOWN))
    recipes = Recipe.objects.filter(id__in={dish.recipe_id for slot in slots for dish in slot.dishes})
    titles = dict(recipes.values_list("id", "title"))
    frozen = from_the_freezer(household.id, slots)
    for slot in slots:
        page = site + reverse("meal", args=[slot.plan_id, slot.id])
        event = Event()
        event.add("UID", _uid(household, slot))
        event.add("DTSTAMP", timezone.now())
        event.add("DTSTART", slot.date)
        event.add("DTEND", slot.date + dt.timedelta(days=1))
        event.add("SUMMARY", _plain(_title(slot, titles, frozen)))
        event.add("DESCRIPTION", f"{_plain(slot.note)}\n{page}".strip())
        event.add("URL", page)
        event.add("TRANSP", "TRANSPARENT")
        calendar.add_component(event)
    return calendar.to_ical()


def _title(slot: Slot, titles: Mapping[int, str], frozen: set[int]) -> str:
    food = title_of(slot, lambda dish: titles[dish.recipe_id] + _remarks(dish, frozen))
    return f"{label(slot.meal_type).capitalize()}: {food}"


def _remarks(dish: Dish, frozen: set[int]) -> str:
    reheated = "from the freezer" if dish.id in frozen else "leftovers" if dish.cooked_at_id else ""
    remarks = [reheated, swaps_in_brief(Swap.all_from(dish.swaps))]
    return f" ({', '.join(filter(None, remarks))})" if any(remarks) else ""


def _uid(household: Household, slot: Slot) -> str:
    """By day and meal, so a swap or a new plan changes the event and does not double it."""
    meal = f"{household.id}:{slot.date}:{slot.meal_type}"
    return salted_hmac("mealplanner.calendar", meal, algorithm="sha256").hexdigest()[:32] + "@mealplanner"


def _plain(text: str) -> str:
    # icalendar turns a typed \N into a line break, unless an invisible joiner parts the two.
    text = text.replace("\\N", "\\\u2060N")
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())
