"""The one format of every process's log. It holds no answer, password or link that signs someone in."""

import logging
import re
import traceback
from typing import Any

SECRET_PATH = re.compile(r"(/join/|/account/reset/|/lti/register/)\S+")
QUERY = re.compile(r"(/[^\s?]*\?)\S+")  # may hold a search, or a link to come back to
# Any other exception's message may quote the text that caused it.
ABOUT_THE_MACHINE = {"OperationalError", "InterfaceError", "ConnectionError", "DisallowedHost", "ImportError"}


def describe(error: BaseException) -> str:
    kind = type(error)
    is_harmless = ABOUT_THE_MACHINE.intersection(each.__name__ for each in kind.__mro__)
    return f"{kind.__name__}: {error}".strip() if is_harmless else kind.__name__


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        # Celery names a failed task in a dictionary, beside the exception's message.
        is_task = error and isinstance(record.args, dict) and "exc" in record.args
        arguments: Any = record.args
        message = f"Task {arguments['name']} failed" if is_task else record.getMessage()
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"]
        seen = []
        while error and error not in seen:
            seen.append(error)
            lines.append("".join(traceback.format_tb(error.__traceback__)) + describe(error))
            error = error.__cause__
        return QUERY.sub(r"\1...", SECRET_PATH.sub(r"\1...", "\n".join(lines)))
