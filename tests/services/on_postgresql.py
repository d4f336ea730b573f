"""`python -m tests.services.on_postgresql ARGUMENTS` runs pytest on a PostgreSQL of its own."""

import os
import subprocess
import sys

from tests.services.servers import PostgreSQL, running

if __name__ == "__main__":
    with running(PostgreSQL, "fsync=off") as server:
        environment = os.environ | {"DATABASE_URL": server.new_database()}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment))
