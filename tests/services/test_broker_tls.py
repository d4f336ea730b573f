"""A broker's certificate is checked, by the health check and by workers."""

import socket
from contextlib import suppress
from threading import Thread

import pytest

from tests.certificates import Certificate
from tests.services.processes import PATIENCE, Server, free_port, until
from tests.services.servers import program
from tests.services.site import Site

ASK = "from shortmark.health import broker_answers; print(broker_answers(0))"


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path, SHORTMARK_SECRET_KEY="for tests") as site:
        yield site


def start_redis(site, certificate):
    port = free_port()
    options = ["--bind", "127.0.0.1", "--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
    files = ["--tls-cert-file", certificate.file, "--tls-key-file", certificate.key, "--dir", site.folder]
    redis = Server([program("redis-server"), *options, *files, "--save", ""], site.folder / "redis.log", port)
    site.callback(redis.kill)
    redis.start()
    site.environment["CELERY_BROKER_URL"] = f"rediss://127.0.0.1:{port}/0"


def broker_answers(site, **variables):
    return site.run("shell", "--no-imports", "-c", ASK, **variables).strip() == "True"


def test_a_redis_with_an_unknown_certificate_is_refused_until_its_authority_is_named(site, models):
    certificate = Certificate(site.folder)
    start_redis(site, certificate)
    del site.environment["SHORTMARK_SECRET_KEY"]
    server = site.start("serve", "--no-sample")
    assert not site.health()["broker"]
    until(lambda: "certificate verify failed" in site.logs, "the worker to say why")
    assert site.health()["workers"] == 0
    server.kill()
    site.start("serve", SHORTMARK_BROKER_CA=str(certificate.file))
    until(lambda: site.health()["status"] == "ok", "a task to reach the worker", pause=0.5)


def test_a_redis_with_another_hosts_certificate_is_refused(site):
    certificate = Certificate(site.folder, "DNS:other.test")
    start_redis(site, certificate)
    assert not broker_answers(site, SHORTMARK_BROKER_CA=str(certificate.file))


@pytest.mark.parametrize(
    ("name", "trusted_by", "heard"),
    [
        ("IP:127.0.0.1", "SHORTMARK_BROKER_CA", b"AMQP"),
        ("IP:127.0.0.1", "SSL_CERT_FILE", b"AMQP"),
        ("IP:127.0.0.1", None, b""),
        ("DNS:other.test", "SSL_CERT_FILE", b""),
    ],
)
def test_amqp_is_spoken_only_to_a_server_with_the_right_certificate(site, name, trusted_by, heard):
    certificate, received = Certificate(site.folder, name), bytearray()
    listener = site.enter_context(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(PATIENCE)
    context = certificate.server_context()

    def listen():
        with suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as client:
            received.extend(client.recv(4))

    thread = Thread(target=listen, daemon=True)
    thread.start()
    url = f"amqps://127.0.0.1:{listener.getsockname()[1]}/"
    if trusted_by:
        site.environment[trusted_by] = str(certificate.file)
    broker_answers(site, CELERY_BROKER_URL=url)
    thread.join()
    assert received == heard
