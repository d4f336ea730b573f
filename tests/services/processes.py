"""Programs that a test starts on loopback, and always stops."""

import os
import random
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 180  # seconds: only a failure waits this long


def free_port():
    """Below the ports that outgoing connections take, so that it stays free across a restart."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def accepts(port, host="127.0.0.1"):
    with suppress(OSError), socket.create_connection((host, port), timeout=5):
        return True
    return False


def until(condition, what, pause=0.1):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(pause)
    return result


class Process:
    """A program with its children. It can be started again after it has stopped."""

    stop_signal = signal.SIGKILL

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = [str(part) for part in command], Path(log), options
        self.running = None

    def is_ready(self):
        return True

    def start(self):
        with self.log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.running = subprocess.Popen(self.command, process_group=0, **streams, **self.options)
        until(lambda: self.running.poll() is not None or self.is_ready(), f"{self.log.stem} to start")
        assert self.running.poll() is None, self.output
        return self

    def send(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.running.pid, number)

    def kill(self):
        """As a crash would: nothing gets the chance to tidy up."""
        if self.running:
            self.send(self.stop_signal)
            self.running.wait(PATIENCE)
            self.running = None

    def wait(self):
        """The exit status."""
        status, self.running = self.running.wait(PATIENCE), None
        return status

    @property
    def output(self):
        return self.log.read_text(errors="replace")


class Server(Process):
    def __init__(self, command, log, port, **options):
        super().__init__(command, log, **options)
        self.port = port

    def is_ready(self):
        return accepts(self.port)

    def kill(self):
        super().kill()
        until(lambda: not accepts(self.port), f"{self.log.stem} to let go of its port")
