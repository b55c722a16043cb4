"""Settings of the signed-in account: password, keepers, invitations and API tokens."""

from functools import partial

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from mealplanner.households import accounts, credentials, identities, keepers
from mealplanner.households.inputs import NewToken
from mealplanner.households.models import Credential
from mealplanner.households.scope import user_of
from mealplanner.inputs import parse
from mealplanner.web.forms import Form, render_form


def account(request: HttpRequest) -> HttpResponse:
    return _page(request, Form())


@require_POST
def change_password(request: HttpRequest) -> HttpResponse:
    form = Form.sent(request.POST, "current", "password", lists=["also"])
    with form.catching():
        accounts.change_password(
            user=user_of(request),
            current=form.values["current"],
            password=form.values["password"],
            end_tokens="end_tokens" in form.values["also"],
        )
        update_session_auth_hash(request, user_of(request))
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return _page(request, form)


@require_POST
@never_cache
def invite(request: HttpRequest) -> HttpResponse:
    secret = credentials.issue(user=user_of(request), kind=Credential.Kind.INVITATION)
    link = request.build_absolute_uri(reverse("join", args=[secret]))
    return render(request, "households/secret.html", {"link": link})


@require_POST
@never_cache
def add_token(request: HttpRequest) -> HttpResponse:
    form = Form.sent(request.POST, "name")
    with form.catching():
        name = parse(NewToken, form.values).name
        token = credentials.issue(user=user_of(request), kind=Credential.Kind.TOKEN, name=name)
        return render(request, "households/secret.html", {"token": token, "mcp_url": _mcp_url(request)})
    return _page(request, form)


@require_POST
def set_keeper(request: HttpRequest, account_id: int) -> HttpResponse:
    form = Form.sent(request.POST, "keeps")
    with form.catching():
        person = keepers.set_keeper(
            by=user_of(request), account_id=account_id, keeps=bool(form.values["keeps"])
        )
        messages.success(request, f"{person} is {'now' if person.is_keeper else 'no longer'} a keeper.")
        return redirect("account")
    return _page(request, form)


@require_POST
def revoke(request: HttpRequest, credential_id: int) -> HttpResponse:
    credentials.revoke(user=user_of(request), credential_id=credential_id)
    messages.success(request, "Revoked.")
    return redirect("account")


def _mcp_url(request: HttpRequest) -> str:
    return request.build_absolute_uri(reverse("mcp"))


def _page(request: HttpRequest, form: Form) -> HttpResponse:
    user = user_of(request)
    users = list(user.household.users.order_by("id"))
    return render_form(
        request,
        "households/account.html",
        form,
        users=users,
        has_other_keeper=any(other.is_keeper and other.is_active for other in users if other != user),
        provider=identities.provider_name(),
        is_linked=partial(identities.is_linked, user),
        password_options=[("end_tokens", "End my tokens and invitations")],
        tokens=credentials.tokens_of(user),
        mcp_url=_mcp_url(request),
        invitations=credentials.invitations_of(user.household),
    )
