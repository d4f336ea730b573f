"""Of allauth's pages, only these: there is no sign-up, and no one edits their own address."""

from allauth.account import views as allauth
from django.urls import path, re_path

from courses.accounts import views as accounts
from courses.resubmission.views import held_forms

urlpatterns = [
    path("account/", accounts.account, name="account"),
    path("account/sign-in/", allauth.login, name="account_login"),
    path("account/sign-out/", accounts.sign_out, name="account_logout"),
    path("account/unsaved/", held_forms, name="held_forms"),
    path("account/password/", accounts.change_password, name="account_change_password"),
    path("account/forgotten/", accounts.forgotten_password, name="account_reset_password"),
    path("account/forgotten/sent/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^account/reset/(?P<uidb36>[0-9a-z]{1,12})-(?P<key>[-0-9a-z]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("account/oidc/", accounts.sign_in_with_provider, name="provider_sign_in"),
    path("account/oidc/<provider_id>/", accounts.back_from_provider, name="openid_connect_callback"),
]
