from django.contrib.auth.views import LogoutView
from django.urls import path

from mealplanner.households import api
from mealplanner.households.pages import account, entry, household, provider, words

urlpatterns = [
    path("setup", entry.setup, name="setup"),
    path("login", entry.sign_in, name="login"),
    path("logout", LogoutView.as_view(), name="logout"),
    path("signin/<str:secret>", entry.sign_in_by_link, name="sign-in-link"),
    path("join/<str:secret>", entry.join, name="join"),
    path("reset/<str:secret>", entry.reset, name="reset"),
    path("oidc/login", provider.sign_in, name="oidc-login"),
    path("oidc/callback", provider.callback, name="oidc-callback"),
    path("household", household.overview, name="household"),
    path("household/words", words.explain, name="explain-word"),
    path("household/members/new", household.member, name="member-add"),
    path("household/members/<int:member_id>", household.member, name="member"),
    path("household/members/<int:member_id>/remove", household.remove_member, name="member-remove"),
    path("settings", account.account, name="account"),
    path("settings/password", account.change_password, name="password"),
    path("settings/identity", provider.link, name="oidc-link"),
    path("settings/identity/unlink", provider.unlink, name="oidc-unlink"),
    path("settings/accounts/<int:account_id>/keeper", account.set_keeper, name="keeper"),
    path("settings/invitations", account.invite, name="invite"),
    path("settings/tokens", account.add_token, name="token-add"),
    path("settings/credentials/<int:credential_id>/revoke", account.revoke, name="revoke"),
    path("api/household", api.HouseholdView.as_view()),
    path("api/household/members", api.MembersView.as_view()),
    path("api/household/members/<int:member_id>", api.MemberView.as_view()),
]
