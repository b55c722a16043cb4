"""Signing in, joining and linking through the OpenID Connect provider."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from mealplanner.errors import Refusal
from mealplanner.households import identities, oidc
from mealplanner.households.scope import user_of


@login_not_required
@require_GET
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("next", "")
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, allowed_hosts=None)
    try:
        return redirect(
            oidc.begin(request, oidc.Errand("sign_in", next=asked if is_ours else reverse("home")))
        )
    except Refusal as refusal:
        return _turn_back(request, refusal.message)


@require_POST
def link(request: HttpRequest) -> HttpResponse:
    try:
        return leave_for_provider(request, oidc.Errand("link"))
    except Refusal as refusal:
        return _turn_back(request, refusal.message)


@require_POST
def unlink(request: HttpRequest) -> HttpResponse:
    try:
        identities.unlink(user_of(request))
    except Refusal as refusal:
        return _turn_back(request, refusal.message)
    messages.success(request, "Unlinked. Sign in with your password from now on.")
    return redirect("account")


def leave_for_provider(request: HttpRequest, errand: oidc.Errand) -> HttpResponse:
    """A page that moves on by itself. The policy's `form-action` forbids a redirect to another site."""
    context = {"address": oidc.begin(request, errand), "provider": identities.provider_name()}
    return render(request, "households/leaving.html", context)


@login_not_required
@require_GET
@never_cache
def callback(request: HttpRequest) -> HttpResponse:
    try:
        errand = oidc.errand_of(request)
    except Refusal as refusal:
        return _turn_back(request, refusal.message)
    try:
        return _carry_out(request, errand, subject=oidc.finish(request))
    except Refusal as refusal:
        can_retry = errand.purpose == "join" and refusal.status != 404
        return _turn_back(
            request, refusal.message + " Your invitation link has not been used up." * can_retry
        )


def _carry_out(request: HttpRequest, errand: oidc.Errand, *, subject: str) -> HttpResponse:
    if errand.purpose == "link":
        identities.link(user=user_of(request), subject=subject)
        messages.success(request, f"You can now sign in with {identities.provider_name()}.")
        return redirect("account")
    if errand.purpose == "join":
        user = identities.accept_invitation(
            digest=errand.invitation_digest, username=errand.username, subject=subject
        )
        login(request, user)
        return redirect("household")
    login(request, identities.account_of(subject))
    return redirect(errand.next)


def _turn_back(request: HttpRequest, message: str) -> HttpResponse:
    messages.error(request, message)
    return redirect("account" if request.user.is_authenticated else "login")
