"""gunicorn, as `shortmark web` runs it."""

import gc
from importlib import import_module
from typing import Any

from django.conf import settings
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from grading.scoring.words import lemma
from shortmark.wsgi import application


class SiteLogger(Logger):
    def setup(self, cfg: Any) -> None:
        """Errors go to the site's own log, and requests to none: an address may hold an invitation."""
        self.error_log.propagate = True


class Gunicorn(BaseApplication):
    def __init__(self, bind: str, processes: int) -> None:
        self.options = {
            "bind": bind,
            "workers": processes,
            "worker_class": "gthread",
            "threads": 4,  # each with a connection to the database
            "keepalive": 75,  # longer than a proxy's, so that it never reuses a connection as it closes
            "limit_request_line": 8190,
            "logger_class": SiteLogger,
            "control_socket_disable": True,
            "preload_app": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        get_resolver().reverse_dict  # noqa: B018  (imports every view, once for all the processes)
        # Or the first marker that each process serves would wait half a second for these.
        import_module("grading.scoring.adaptive")
        lemma("marks", settings.LANGUAGE_CODE)
        gc.freeze()  # so that no request waits while the collector looks through all that
        return application
