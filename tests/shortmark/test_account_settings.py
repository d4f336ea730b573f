import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from shortmark import account_settings

MAIL = {"MAIL_HOST": "mail.example.org", "MAIL_FROM": "marks@example.org", "URL": "https://marks.example.org"}
OIDC = {"OIDC_ISSUER": "https://login.example.org", "OIDC_CLIENT_ID": "id", "OIDC_CLIENT_SECRET": "hush"}


def read(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"SHORTMARK_{name}", value)
    return runpy.run_path(account_settings.__file__)


def test_mail_is_encrypted_by_default(monkeypatch):
    settings = read(monkeypatch, MAIL)
    assert (settings["EMAIL_PORT"], settings["EMAIL_USE_TLS"]) == (587, True)


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        (MAIL | {"URL": ""}, "URL"),
        (MAIL | {"MAIL_FROM": ""}, "MAIL_FROM"),
        (MAIL | {"MAIL_SECURITY": "yes"}, "MAIL_SECURITY"),
        (MAIL | {"MAIL_PORT": "smtp"}, "MAIL_PORT"),
        ({"OIDC_ISSUER": "https://login.example.org"}, "OIDC_CLIENT_ID"),
        (OIDC | {"OIDC_CLIENT_AUTH": "digest"}, "OIDC_CLIENT_AUTH"),
        ({"OIDC_ISSUER": "login.example.org"}, "OIDC_ISSUER"),
        ({"OIDC_ISSUER": "http://login.example.org"}, "OIDC_ISSUER"),
    ],
)
def test_an_incomplete_or_unsafe_setting_is_named(monkeypatch, variables, named):
    with pytest.raises(ImproperlyConfigured, match=f"SHORTMARK_{named} must"):
        read(monkeypatch, variables)
