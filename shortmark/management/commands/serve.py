import os
import signal
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from shortmark.readiness import require_database, require_strong_key


class Command(BaseCommand):
    help = "Run the site and its scoring worker, setting up the data folder on the first start."

    def add_arguments(self, parser: ArgumentParser) -> None:
        direct_port = None if settings.ADDRESS.is_secure else settings.ADDRESS.port
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or direct_port or 8000)
        parser.add_argument(
            "--no-sample",
            action="store_true",
            default=os.environ.get("SHORTMARK_SAMPLE") == "0",
            help="leave out the sample course on the first start",
        )

    def handle(self, *args: Any, port: int, no_sample: bool, **options: Any) -> None:
        from shortmark.server.first_start import create_accounts
        from shortmark.server.upgrade import upgrade
        from shortmark.server.web import web_server
        from shortmark.server.worker import start_worker

        require_strong_key(settings.SECRET_KEY)
        # An https address is a proxy's, which is on this machine.
        is_classroom = not (settings.ADDRESS.is_secure or settings.ADDRESS.is_this_machine)
        listener = listen("0.0.0.0" if is_classroom else "127.0.0.1", port)
        require_database()
        if backup := upgrade():
            self.say(f"The database was upgraded. What it held before is in {backup}.")
        self.show_accounts(create_accounts(with_sample=not no_sample))
        server = web_server(listener)
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, signal.default_int_handler)
        address = settings.SITE_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.say(f"Shortmark is at {address}/ with its data in {settings.DATA_DIR}. Ctrl-C stops it.")
        start_worker()
        server.run()  # until Ctrl-C, and then until the requests in hand are answered
        # Unfinished scoring is on record in the database, so there is no need to wait for the worker.
        sys.stdout.flush()
        os._exit(0)

    def show_accounts(self, passwords: dict[str, str]) -> None:
        if passwords:
            self.say("These accounts are new. Keep their passwords, which are shown only now.\n\n")
            for username, password in passwords.items():
                self.say(f"  {username:<12}{password}")
            self.say("")

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise CommandError(f"Port {port} cannot be used ({cause}). Set PORT to another.") from None
