"""What one step hands to the next for a short time. Only the holder of its secret can read it."""

import time
from datetime import timedelta
from typing import Any

from courses.resubmission import records


class Tickets:
    def __init__(self, purpose: str, lifetime: timedelta) -> None:
        self.purpose, self.lifetime = purpose, lifetime

    def store(self, secret: str, value: dict[str, Any], user_id: int | None = None) -> None:
        """Raises IntegrityError if the secret is in use."""
        ticket = {"value": value, "until": time.time() + self.lifetime.total_seconds()}
        records.store(self._name(secret), ticket, user_id)

    def read(self, secret: str) -> dict[str, Any] | None:
        ticket = records.load(self._name(secret))
        return ticket["value"] if ticket and time.time() < ticket["until"] else None

    def take(self, secret: str) -> dict[str, Any] | None:
        """Read it and use it up. Of those who try at once, one gets it."""
        value = self.read(secret)
        return value if records.delete(self._name(secret)) else None

    def _name(self, secret: str) -> str:
        return f"LTI {self.purpose} {secret}"
