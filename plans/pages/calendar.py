from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from mealplanner.households.scope import household_of
from plans.calendar import feed


@never_cache
def address(request: HttpRequest) -> HttpResponse:
    household, link = household_of(request), ""
    if request.method == "POST":
        link = request.build_absolute_uri(feed.make_address(household=household))
    context = {
        "feed": feed.feed_of(household),
        "link": link,
        "webcal": "webcal:" + link.partition(":")[2],
    }
    return render(request, "plans/calendar.html", context)


@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    feed.revoke_address(household=household_of(request))
    messages.success(request, "The calendar address no longer works.")
    return redirect("calendar")


@login_not_required
@require_safe
@never_cache
def serve_feed(request: HttpRequest, secret: str) -> HttpResponse:
    site = request.build_absolute_uri("/").rstrip("/")
    body = feed.write_feed(household=feed.household_at(secret), site=site)
    return HttpResponse(
        body, content_type="text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"}
    )
