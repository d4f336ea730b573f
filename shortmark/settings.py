"""Every setting, read from the environment. docs/admins/README.md lists the variables."""

import os
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF

from grading.scoring.encoder import DEFAULT_ENCODER
from shortmark import data_folder, environment
from shortmark.account_settings import *  # noqa: F403

env = os.environ.get
PACKAGE_DIR = Path(__file__).parent
DATA_DIR = data_folder.PATH

DEBUG = False
SECRET_KEY = env("SHORTMARK_SECRET_KEY") or data_folder.secret_key()
# The address that people type, for links in mail and on paper. Without it, links follow the request.
ADDRESS = environment.site_address()
SITE_URL = ADDRESS.url
ALLOWED_HOSTS = [ADDRESS.host, "127.0.0.1", "localhost"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if ADDRESS.is_secure:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# Off unless the proxy is known to overwrite X-Request-Start: otherwise a student could set it.
PROXY_STAMPS_ARRIVAL = env("SHORTMARK_PROXY_STAMPS_ARRIVAL") == "1"

INSTALLED_APPS = [
    "shortmark",
    "grading",
    "courses",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "courses.resubmission.repeats.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "courses.resubmission.held_forms.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "courses.pages.middleware.private_pages",
    "courses.pages.middleware.UnfitInput",
    "grading.results.changes.after_staff_posts",
]
CSRF_FAILURE_VIEW = "courses.resubmission.held_forms.csrf_failure"
ROOT_URLCONF = "shortmark.urls"
MAX_REQUEST_BYTES = 64 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = (
    16 * 2**20
)  # a form without its files: 100 of the longest answers, in any script
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
WSGI_APPLICATION = "shortmark.wsgi.application"

FORM_RENDERER = "shortmark.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "courses.resubmission.tags.page_tokens",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "courses.templatetags.pages",
                "courses.resubmission.tags",
            ],
        },
    }
]
STATIC_URL = "/static/"
# The maths font comes with this package. Finding it imports nothing.
STATICFILES_DIRS = [("fonts", str(distribution("ziamath").locate_file("ziamath/fonts")))]
WHITENOISE_USE_FINDERS = True  # no collectstatic step

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": data_folder.DATABASE_FILE,
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
DATABASES: dict[str, Any] = {"default": environment.postgresql() or SQLITE}
# In the database, so that every web process counts the same failed sign-ins.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "shortmark_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Scoring

CELERY_BROKER_URL = environment.broker_url()
ENCODER = env("SHORTMARK_ENCODER") or DEFAULT_ENCODER
MODELS_DIR = Path(env("SHORTMARK_MODELS") or Path.home() / ".cache" / "shortmark")
CHAT_SERVER = environment.chat_server()  # the language model, if the site has one

# Languages and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("id", "Bahasa Indonesia")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "shortmark.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},  # its warnings are one for each refused request
        "waitress.queue": {"level": "ERROR"},
        "gunicorn.error": {"level": "INFO", "propagate": True},
        "celery.apps": {"level": "INFO"},
        "grading": {"level": "INFO"},
    },
}
