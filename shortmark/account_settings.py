"""The settings of accounts, signing in and mail. docs/admins/accounts.md lists the variables."""

import os
from typing import Any
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured


def _optional(name: str, default: str = "") -> str:
    return os.environ.get(f"SHORTMARK_{name}") or default


def _needed(name: str, by: str) -> str:
    if not _optional(name):
        raise ImproperlyConfigured(f"SHORTMARK_{by} is set, so SHORTMARK_{name} must be set too.")
    return _optional(name)


# Passwords

AUTH_USER_MODEL = "courses.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["courses.accounts.hashers.Argon2"]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

# Signing in

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_EXPIRE_AT_BROWSER_CLOSE = True  # unless asked otherwise: school computers are shared
ACCOUNT_ADAPTER = "courses.accounts.adapters.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_EMAIL_VERIFICATION = "none"  # an address is verified before its account exists
ACCOUNT_PRESERVE_USERNAME_CASING = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_FORMS = {
    "login": "courses.accounts.forms.SignInForm",
    "change_password": "courses.accounts.forms.ChangePasswordForm",
    "reset_password": "courses.accounts.forms.ForgottenPasswordForm",
    "reset_password_from_key": "courses.accounts.forms.ResetPasswordForm",
}
# None is per network address: a whole class shares one.
ACCOUNT_RATE_LIMITS = {
    "login": None,
    "login_failed": None,  # courses/accounts/guesses.py limits these
    "reset_password": "5/h/key",
    "reset_password_from_key": None,
}

# Mail

EMAIL_HOST = _optional("MAIL_HOST")
if EMAIL_HOST:
    _needed("URL", by="MAIL_HOST")
    DEFAULT_FROM_EMAIL = _needed("MAIL_FROM", by="MAIL_HOST")
    _ports, _security = (
        {"starttls": "587", "tls": "465", "none": "25"},
        _optional("MAIL_SECURITY", "starttls"),
    )
    if _security not in _ports:
        raise ImproperlyConfigured("SHORTMARK_MAIL_SECURITY must be starttls, tls or none.")
    if not (_port := _optional("MAIL_PORT", _ports[_security])).isdecimal():
        raise ImproperlyConfigured("SHORTMARK_MAIL_PORT must be a number.")
    EMAIL_PORT, EMAIL_USE_TLS, EMAIL_USE_SSL = int(_port), _security == "starttls", _security == "tls"
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _optional("MAIL_USER"), _optional("MAIL_PASSWORD")
    EMAIL_TIMEOUT = 10

# OpenID Connect

SOCIALACCOUNT_ADAPTER = "courses.accounts.adapters.ProviderAdapter"
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {}
if _issuer := _optional("OIDC_ISSUER").rstrip("/"):
    _host = urlsplit(_issuer).hostname or ""
    # It is TLS that vouches for the provider's tokens.
    if not _issuer.startswith("https://") and _host not in ("127.0.0.1", "localhost"):
        raise ImproperlyConfigured("SHORTMARK_OIDC_ISSUER must be an address that starts with https://.")
    _client_id = _needed("OIDC_CLIENT_ID", by="OIDC_ISSUER")
    _secret, _client_auth = _needed("OIDC_CLIENT_SECRET", by="OIDC_ISSUER"), _optional("OIDC_CLIENT_AUTH")
    if _client_auth not in ("", "basic", "post"):
        raise ImproperlyConfigured("SHORTMARK_OIDC_CLIENT_AUTH must be basic or post.")
    if _client_auth == "basic":
        _secret = quote(_secret, safe="")  # as OAuth 2.0 requires, and allauth does not do
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {
        "APP": {
            "provider_id": _host,  # so that a later provider's ids are never taken for this one's
            "name": _optional("OIDC_NAME", _host),
            "client_id": _client_id,
            "secret": _secret,
            "settings": {
                "server_url": _issuer,
                "oauth_pkce_enabled": True,
                "token_auth_method": f"client_secret_{_client_auth}" if _client_auth else None,
                "trusted_domains": _optional("OIDC_TRUSTED_DOMAINS").lower().replace(",", " ").split(),
            },
        }
    }
