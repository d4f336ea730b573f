"""Reading the variables that say where the site and its parts are. No message quotes a password."""

import os
import ssl
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from grading.scoring.opinion.server import ChatServer, server_from

LOCAL_ENDINGS = (".local", ".lan", ".internal", ".home.arpa", ".localhost")
BROKERS = ("redis", "rediss", "redis+socket", "amqp", "amqps", "memory")


@dataclass(frozen=True)
class Address:
    """What people type to reach the site."""

    url: str = ""
    host: str = "127.0.0.1"
    port: int | None = None

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https:")

    @property
    def is_this_machine(self) -> bool:
        return self.host in ("127.0.0.1", "localhost")

    @property
    def is_local(self) -> bool:
        try:
            return not ip_address(self.host).is_global
        except ValueError:
            return "." not in self.host or self.host.endswith(LOCAL_ENDINGS)


def site_address() -> Address:
    url = os.environ.get("SHORTMARK_URL", "").strip().rstrip("/").lower()
    if not url:
        return Address()
    try:
        parts = urlsplit(url)
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        address = Address(url.removesuffix(f":{usual_port}"), parts.hostname or "", parts.port or usual_port)
        is_plain = url == f"{parts.scheme}://{parts.netloc}" and not set("@[* ").intersection(url)
    except (KeyError, ValueError):
        is_plain = False
    if not (is_plain and address.host and url.isascii()):
        raise ImproperlyConfigured(
            "SHORTMARK_URL must be a host name or an IPv4 address with no path, "
            "like https://marks.example.edu or http://192.168.1.20:8000."
        )
    if address.host == "0.0.0.0":
        raise ImproperlyConfigured(
            "SHORTMARK_URL must be the address that students type, which 0.0.0.0 is not."
        )
    if not (address.is_secure or address.is_local):
        raise ImproperlyConfigured(
            f"SHORTMARK_URL must start with https://, since {address.host} is not on a local network."
        )
    return address


def postgresql() -> dict[str, Any] | None:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return None
    try:
        database: dict[str, Any] = {**dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)}
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database["NAME"]:
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://user:password@host/name, with any punctuation in the "
            "password percent-encoded. Leave it out to use SQLite."
        )
    database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    return database


def chat_server() -> ChatServer | None:
    try:
        server = server_from(os.environ)
    except ValueError as error:
        raise ImproperlyConfigured(error) from None
    if server:
        address = Address(server.url.lower(), urlsplit(server.url).hostname or "")
        if not (address.is_secure or address.is_local):
            raise ImproperlyConfigured(
                f"SHORTMARK_LLM_URL must start with https://, since {address.host} is not on a local network."
            )
    return server


def broker_url() -> str:
    url = os.environ.get("CELERY_BROKER_URL") or "memory://localhost"
    if url.partition("://")[0] not in BROKERS:
        raise ImproperlyConfigured(
            "CELERY_BROKER_URL must start with redis://, rediss://, amqp:// or amqps://."
        )
    return url


def broker_tls() -> dict[str, Any] | None:
    """Options that check the broker's certificate and its name. Celery's defaults do not."""
    url, authority = urlsplit(broker_url()), os.environ.get("SHORTMARK_BROKER_CA") or None
    if url.scheme not in ("rediss", "amqps"):
        if authority:
            raise ImproperlyConfigured(
                "SHORTMARK_BROKER_CA is set, so CELERY_BROKER_URL must start with rediss:// or amqps://."
            )
        return None
    _check_tls_options(dict(parse_qsl(url.query)), authority)
    if authority:
        try:
            ssl.create_default_context(cafile=authority)
        except OSError:
            raise ImproperlyConfigured(
                "SHORTMARK_BROKER_CA must be a readable file of certificates in PEM format."
            ) from None
    if url.scheme == "amqps":
        return {"cert_reqs": ssl.CERT_REQUIRED, "ca_certs": authority, "server_hostname": url.hostname}
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_ca_certs": authority, "ssl_check_hostname": True}


def _check_tls_options(query: dict[str, str], authority: str | None) -> None:
    """Any `ssl_` option in the URL replaces all of ours, and a misspelt value turns the check off."""
    checks_certificate = query.get("ssl_cert_reqs", "required") in ("required", "CERT_REQUIRED")
    if not checks_certificate or query.get("ssl_check_hostname", "").lower() == "false":
        raise ImproperlyConfigured(
            "CELERY_BROKER_URL must not turn off the check of the broker's certificate. Remove its "
            "ssl_ options, and name a private certificate authority in SHORTMARK_BROKER_CA."
        )
    if authority and any(name.startswith("ssl_") for name in query):
        raise ImproperlyConfigured(
            "SHORTMARK_BROKER_CA cannot be used with ssl_ options in CELERY_BROKER_URL. "
            "Remove them, or name the file there as ssl_ca_certs."
        )
