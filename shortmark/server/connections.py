"""How many connections the operating system lets `serve` hold."""

import select
import sys

MOST_CONNECTIONS = 2000
MOST_WITHOUT_POLL = 500  # on Windows, select() raises an error above 512 sockets
FILES_PER_CONNECTION = 2  # its socket, and a file that it sends or receives
OTHER_FILES = 100  # the database, the models and the log


def connection_limit() -> int:
    """First raises this process's limit on open files, as far as it is needed and allowed."""
    most = MOST_CONNECTIONS if hasattr(select, "poll") else MOST_WITHOUT_POLL
    files = _allow_open_files(most * FILES_PER_CONNECTION + OTHER_FILES)
    return max((files - OTHER_FILES) // FILES_PER_CONNECTION, 10)


def _allow_open_files(wanted: int) -> int:
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
