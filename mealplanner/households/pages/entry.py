"""The ways in: first visit, sign-in, one-time link and invitation."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from mealplanner.errors import NotFound
from mealplanner.home import LOOPBACK_HOSTS
from mealplanner.households import accounts, credentials, identities, oidc
from mealplanner.households.inputs import NewAccount, NewUsername
from mealplanner.households.models import Credential, User
from mealplanner.households.pages.provider import leave_for_provider
from mealplanner.inputs import parse
from mealplanner.web.forms import Form, render_form


@login_not_required
def setup(request: HttpRequest) -> HttpResponse:
    if not accounts.needs_owner():
        return redirect("login")
    form = Form.sent(request.POST, "username", "password", "time_zone", "code")
    local = _from_this_machine(request)
    if request.method == "POST":
        with form.catching():
            owner = accounts.create_owner(
                account=_account(form),
                time_zone=form.values["time_zone"],
                code=form.values["code"],
                is_local=local,
            )
            login(request, owner)
            return redirect("welcome")
    return render_form(request, "households/setup.html", form, needs_code=accounts.needs_code(is_local=local))


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponseBase:
    if not User.objects.exists():
        return redirect("setup")
    context = {
        "typed": Form.sent(request.POST, "username"),
        "needs_owner": accounts.needs_owner,
        "provider": identities.provider_name(),
    }
    return LoginView.as_view(template_name="households/login.html", extra_context=context)(request)


@login_not_required
@require_GET
def sign_in_by_link(request: HttpRequest, secret: str) -> HttpResponse:
    user = credentials.redeem(secret=secret, kind=Credential.Kind.SIGN_IN)
    if user is None:
        raise NotFound(accounts.SPENT_LINK)
    login(request, user)
    if not user.has_usable_password():
        messages.info(request, "That link works once. Choose a password in Settings to sign in again later.")
    return redirect("home")


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    inviter = credentials.holder(secret=secret, kind=Credential.Kind.INVITATION)
    if inviter is None:
        raise NotFound(accounts.SPENT_LINK)
    form = Form.sent(request.POST, "username", "password")
    if request.method == "POST":
        with form.catching():
            if "provider" in request.POST:
                return _join_through_provider(request, secret, form)
            login(request, accounts.accept_invitation(secret=secret, account=_account(form)))
            return redirect("household")
    return render_form(
        request, "households/join.html", form, inviter=inviter, provider=identities.provider_name()
    )


def _join_through_provider(request: HttpRequest, secret: str, form: Form) -> HttpResponse:
    username = accounts.free_username(parse(NewUsername, {"username": form.values["username"]}).username)
    errand = oidc.Errand("join", username=username, invitation_digest=credentials.hash_of(secret))
    return leave_for_provider(request, errand)


@login_not_required
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    account = credentials.holder(secret=secret, kind=Credential.Kind.RESET)
    if account is None:
        raise NotFound(accounts.SPENT_LINK)
    form = Form.sent(request.POST, "password")
    if request.method == "POST":
        with form.catching():
            login(request, accounts.reset_password(secret=secret, password=form.values["password"]))
            return redirect("home")
    return render_form(
        request, "households/reset.html", form, account=account, provider=identities.provider_name()
    )


def _account(form: Form) -> NewAccount:
    return parse(NewAccount, {name: form.values[name] for name in ("username", "password")})


def _from_this_machine(request: HttpRequest) -> bool:
    """A proxy on this machine also connects from loopback, so the address alone proves nothing."""
    hosts = (settings.BIND_HOST, request.META.get("REMOTE_ADDR"), split_domain_port(request.get_host())[0])
    proxied = any(name in request.headers for name in ("Forwarded", "X-Forwarded-For", "X-Real-IP"))
    return all(host in LOOPBACK_HOSTS for host in hosts) and not proxied and not settings.PUBLIC_URL
