"""The product's settings, with a data folder of the test run's own."""

import atexit
import os
import shutil
import tempfile

os.environ["SHORTMARK_DATA"] = tempfile.mkdtemp(prefix="shortmark-test-")
atexit.register(shutil.rmtree, os.environ["SHORTMARK_DATA"], ignore_errors=True)

from shortmark.settings import *  # noqa: E402, F403
from shortmark.settings import DATA_DIR, SQLITE  # noqa: E402

SECRET_KEY = "for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would first list every static file
# A file, not memory, so that threads lock it as they do in use.
SQLITE["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
SQLITE["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
