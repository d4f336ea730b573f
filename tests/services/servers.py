"""A PostgreSQL and a Redis of the tests' own."""

import os
import shutil
import signal
import subprocess
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg2

from tests.services.processes import Server, free_port


def program(name):
    """Debian keeps PostgreSQL's and nginx's programs off most people's PATH."""
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join(folders))
    assert found, f"Install {name} to run this."
    return found


class PostgreSQL(Server):
    stop_signal = signal.SIGQUIT  # stops its children too, and recovers on the next start as from a crash

    def __init__(self, folder, *settings):
        owner = {"user": "nobody", "cwd": folder} if os.geteuid() == 0 else {}  # it refuses to run as root
        if owner:
            shutil.chown(folder, "nobody")
        data, port, self.numbers = folder / "data", free_port(), count()
        create = [program("initdb"), "-D", data, "-U", "shortmark", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*create, "--locale=C.UTF-8", "--no-sync"], check=True, capture_output=True, **owner)
        options = [f"--{each}" for each in ("listen_addresses=127.0.0.1", f"port={port}", *settings)]
        command = [program("postgres"), "-D", data, "-k", folder, *options]
        super().__init__(command, folder / "postgresql.log", port, **owner)

    def url(self, name):
        return f"postgres://shortmark@127.0.0.1:{self.port}/{name}"

    def is_ready(self):
        try:
            psycopg2.connect(self.url("postgres")).close()
        except psycopg2.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"site_{next(self.numbers)}"
        with closing(psycopg2.connect(self.url("postgres"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Server):
    def __init__(self, folder):
        port = free_port()
        options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder]
        super().__init__([program("redis-server"), *options], folder / "redis.log", port)
        self.url = f"redis://127.0.0.1:{port}/0"


@contextmanager
def running(kind, *settings):
    with TemporaryDirectory(prefix="shortmark-") as folder:
        server = kind(Path(folder), *settings)
        try:
            yield server.start()
        finally:
            server.kill()
