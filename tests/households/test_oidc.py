import re
from html import unescape

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from joserfc.jwk import RSAKey

from mealplanner import environment
from mealplanner.households import accounts, credentials
from mealplanner.households.models import Credential, Identity, User
from mealplanner.logs import without_secrets
from tests.household_data.test_export import files_of
from tests.racing import racing
from tests.stand_ins.oidc_provider import running_provider
from tests.web.reading import words_of

PASSWORD = "plum jam on toast"
DISCOVERY = "/.well-known/openid-configuration"


@pytest.fixture(scope="module")
def running():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def provider(running, settings, user):
    running.spoiled.clear()
    settings.OIDC_ISSUER = running.url
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = running.register("http://testserver/oidc/callback")
    return running


@pytest.fixture
def linked(provider, user):
    return Identity.objects.create(user=user, issuer=provider.url, subject="subject-1")


@pytest.fixture
def invitation(user):
    return f"/join/{credentials.issue(user=user, kind=Credential.Kind.INVITATION)}"


def onward(page):
    return unescape(re.search(r'content="0; url=([^"]+)"', page.text)[1])


def come_back(client, provider, address, **form):
    return words_of(client.get(provider.answer(address, **form), follow=True))


def sign_in(provider, **form):
    client = Client()
    return client, come_back(client, provider, client.get("/oidc/login").url, **form)


def who(client):
    return client.get("/settings").wsgi_request.user.username


def test_linking_holds_up_nobody_who_signs_in_from_the_same_address(provider, pages):
    with racing(lambda: Client().get("/oidc/login").url, before='UPDATE "repeats_write"') as race:
        pages.post("/settings/identity", {"form_key": "once"})

    assert race.answer.startswith(provider.url) and not race.rival_waited


def test_an_identity_linked_in_settings_signs_in_with_pkce(provider, pages):
    assert "You can now" in come_back(pages, provider, onward(pages.post("/settings/identity")), sub="s-1")
    phone = Client()
    address = phone.get("/oidc/login?next=/pantry").url

    assert phone.get(provider.answer(address, sub="s-1")).url == "/pantry"

    assert who(phone) == "alex"
    assert "code_challenge_method=S256" in address


@pytest.mark.parametrize("asked", ["//elsewhere.example/", "https://elsewhere.example/", "no-such-view"])
def test_signing_in_ends_on_this_site(provider, linked, client, asked):
    address = client.get("/oidc/login", {"next": asked}).url

    assert client.get(provider.answer(address, sub="subject-1")).url == "/"


def test_a_matching_name_email_or_other_issuers_subject_opens_nothing(provider, user):
    User.objects.update(email="alex@example.org")
    Identity.objects.create(user=user, issuer="https://earlier.example", subject="subject-1")

    for subject in ("alex", "alex@example.org", "subject-1"):
        client, page = sign_in(provider, sub=subject)
        assert "No account here is linked" in page and not who(client)
    assert User.objects.count() == 1


def test_an_account_that_is_shut_out_stays_out(provider, linked):
    User.objects.update(is_active=False)

    assert "shut out" in sign_in(provider, sub="subject-1")[1]


def test_an_invitation_admits_one_identity_with_no_password(provider, linked, invitation, household):
    first, second = Client(), Client()
    assert "is taken" in first.post(invitation, {"username": "Alex", "provider": "on"}).text

    def leave(client, name):
        return onward(client.post(invitation, {"username": name, "provider": "on"}))

    assert "belongs to another" in come_back(first, provider, leave(first, "robin"), sub="subject-1")
    trips = leave(first, "robin"), leave(second, "late")
    assert invitation[6:] not in str([session.get_decoded() for session in Session.objects.all()])
    come_back(first, provider, trips[0], sub="subject-2")

    assert "has been used" in come_back(second, provider, trips[1], sub="subject-3")
    robin = household.users.exclude(username="alex").get()
    assert (who(first), robin.has_usable_password(), robin.is_keeper) == ("robin", False, False)
    assert who(sign_in(provider, sub="subject-2")[0]) == "robin"


def test_linking_again_replaces_nothing(provider, linked, pages):
    def link(subject):
        return come_back(pages, provider, onward(pages.post("/settings/identity")), sub=subject)

    assert "You can now" in link("subject-1")
    assert "Unlink that first" in link("subject-2")
    assert Identity.objects.get().subject == "subject-1"


def test_the_only_way_in_cannot_be_unlinked(provider, linked, pages):
    assert "only way to sign in" in words_of(pages.post("/settings/identity/unlink", follow=True))
    assert Identity.objects.exists()

    pages.post("/settings/password", {"password": PASSWORD})
    pages.post("/settings/identity/unlink")
    assert not Identity.objects.exists()


def test_the_way_back_works_once_and_only_in_the_browser_that_left(provider, linked, client):
    back, other = provider.answer(client.get("/oidc/login").url, sub="subject-1"), Client()

    assert "Start again" in words_of(other.get(back, follow=True)) and not who(other)
    assert client.get(back).url == "/"
    assert "Start again" in words_of(client.get(back, follow=True))


def another_key(keys):
    return {"keys": [RSAKey.generate_key(2048).as_dict(private=False) | {"kid": keys["keys"][0]["kid"]}]}


@pytest.mark.parametrize(
    ("path", "spoil"),
    [
        ("/jwks", another_key),
        ("claims", {"aud": "another client"}),
        ("claims", {"iss": "https://another.example"}),
        ("claims", {"exp": 1}),
        ("/token", lambda token: {"access_token": "a", "userinfo": {"sub": "subject-1"}}),
        (DISCOVERY, lambda found: found | {"issuer": "https://another.example"}),
        (DISCOVERY, lambda found: []),
    ],
)
def test_an_answer_that_fails_its_checks_signs_nobody_in(provider, linked, client, path, spoil):
    address = client.get("/oidc/login").url
    provider.spoiled[path] = spoil

    assert "cannot be accepted" in come_back(client, provider, address, sub="subject-1")
    assert not who(client)


def test_a_token_with_another_nonce_signs_nobody_in(provider, linked, client):
    address = client.get("/oidc/login").url.replace("nonce=", "nonce=x")

    assert "cannot be accepted" in come_back(client, provider, address, sub="subject-1")


def test_cancelling_at_the_provider_says_so(provider):
    assert "cancelled or refused" in sign_in(provider)[1]


def test_a_provider_that_is_down_leaves_passwords_working(provider, settings, client, invitation):
    with running_provider() as stopped:
        settings.OIDC_ISSUER = stopped.url
    accounts.add_user(username="robin", password=PASSWORD)

    assert "localhost is not answering" in words_of(client.get("/oidc/login", follow=True))
    assert "is not answering" in client.post(invitation, {"username": "sam", "provider": "on"}).text
    client.post("/login", {"username": "robin", "password": PASSWORD})
    assert who(client) == "robin"


def test_behind_an_https_proxy_the_way_back_is_the_public_address(provider, linked, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.SECURE_SSL_REDIRECT, settings.ALLOWED_HOSTS = True, ["meals.example"]
    callback = "https://meals.example/oidc/callback"
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = provider.register(callback)
    phone = Client(headers={"Host": "meals.example", "X-Forwarded-Proto": "https"})

    phone.get(provider.answer(phone.get("/oidc/login").url, sub="subject-1"))

    assert who(phone) == "alex"


def test_no_identity_or_client_secret_is_exported_or_logged(linked, settings, api, monkeypatch):
    secret = settings.OIDC_CLIENT_SECRET
    monkeypatch.setenv("MEALPLANNER_OIDC_CLIENT_SECRET", secret)
    exported = b"".join(files_of(api.get("/api/household/export")).values()).decode()

    assert not [text for text in (secret, linked.subject, linked.issuer) if text in exported]
    assert without_secrets(f"refused {secret}") == "refused …"


def test_an_issuer_needs_a_client_id(monkeypatch):
    monkeypatch.setenv("MEALPLANNER_OIDC_ISSUER", "https://id.example")

    with pytest.raises(ImproperlyConfigured, match="must be set together"):
        environment.together("MEALPLANNER_OIDC_ISSUER", "MEALPLANNER_OIDC_CLIENT_ID")
