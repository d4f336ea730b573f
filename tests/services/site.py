"""A whole site in a folder, run by the commands that an administrator types."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

from tests.services.processes import PATIENCE, Process, Server, free_port

ROOT = Path(__file__).parents[2]
NOT_INHERITED = ("SHORTMARK_", "DATABASE_URL", "CELERY_", "DJANGO_", "PORT", "PYTHONPATH")
FAULTY = {"DJANGO_SETTINGS_MODULE": "tests.services.faulty_settings", "PYTHONPATH": str(ROOT)}


class Site(ExitStack):
    """On leaving its `with` block, everything that it started is killed."""

    def __init__(self, folder, **variables):
        super().__init__()
        folder.mkdir(exist_ok=True)
        self.folder, self.data, self.port, self.processes = folder, folder / "data", free_port(), []
        self.command = [sys.executable, ROOT / "manage.py"]
        kept = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        models = {name: os.environ[name] for name in ["SHORTMARK_MODELS"] if name in os.environ}
        own = {"SHORTMARK_DATA": str(self.data), "PORT": str(self.port)}
        self.environment = kept | models | own | variables

    @classmethod
    def in_production(cls, folder, postgresql, redis, **variables):
        site = cls(folder, DATABASE_URL=postgresql.new_database(), CELERY_BROKER_URL=redis.url)
        site.environment["SHORTMARK_SECRET_KEY"] = secrets.token_urlsafe(50)
        site.environment |= {"SHORTMARK_URL": f"http://127.0.0.1:{site.port}"} | variables
        site.run("migrate")
        return site

    def attempt(self, *arguments, command=None, **variables):
        command = [*(command or self.command), *map(str, arguments)]
        options = {"capture_output": True, "text": True, "timeout": PATIENCE, "cwd": self.folder}
        return subprocess.run(command, env=self.environment | variables, **options)

    def run(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *arguments, **options):
        """The one line with which the command fails."""
        done = self.attempt(*arguments, **options)
        assert done.returncode != 0 and done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    def call(self, function, *arguments):
        """What a function of tests.services.records returns, when run on this site's database."""
        command = [sys.executable, "-m", "tests.services.records"]
        return json.loads(self.run(function, json.dumps(arguments), command=command, PYTHONPATH=str(ROOT)))

    def start(self, name, *arguments, prefix=(), **variables):
        command = [*prefix, *self.command, name, *arguments]
        log = self.folder / f"{name}-{len(self.processes)}.log"
        options = {"env": self.environment | variables, "cwd": self.folder}
        if name in ("serve", "web"):
            process = Listening(command, log, self.port, **options)
        else:
            process = Process(command, log, **options)
        self.processes.append(process)
        self.callback(process.kill)
        return process.start()

    def get(self, path, host="127.0.0.1", **headers):
        return get(host, self.port, path, headers)

    def health(self):
        return json.loads(self.get("/health/").text)

    @property
    def logs(self):
        return "".join(process.output for process in self.processes)


class Listening(Server):
    def is_ready(self):
        return super().is_ready() and get("127.0.0.1", self.port, "/health/", {}).status == 200


def get(host, port, path, headers):
    connection = HTTPConnection(host, port, timeout=PATIENCE)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response
    finally:
        connection.close()
