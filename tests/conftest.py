import gc
import os
import shutil

import pytest
from django.conf import settings
from django.contrib.contenttypes.management import create_contenttypes
from django.db import connection
from django.db.models.signals import post_migrate
from django.test import Client
from filelock import FileLock

from grading.results.sums import read_sums
from tests.browser.fixtures import (  # noqa: F401  (tests/services uses them too)
    address_for,
    browser,
    live_server,
    new_page,
    page_of,
    stored_pages,
)
from tests.cast import account, build_cast
from tests.lms.fixtures import lms, new_lms  # noqa: F401
from tests.services.site import Site


def pytest_configure():
    gc.set_threshold(50_000)  # by default, collecting takes a sixth of the time
    # Nothing reads these rows, which Django would make again after each test that commits.
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory, worker_id):
    """A data folder with empty tables, for copying. The first worker that needs it makes it for all."""
    own = tmp_path_factory.getbasetemp()
    site = Site((own if worker_id == "master" else own.parent) / "migrated")
    with FileLock(site.folder / "lock"):
        if not (site.folder / "done").exists():
            site.run("migrate")
            (site.folder / "done").touch()
    return site.data


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings, request):
    """On SQLite, pytest-django finds its database already migrated."""
    if connection.vendor != "sqlite":
        return django_db_keepdb
    migrated = request.getfixturevalue("migrated_data") / "shortmark.sqlite3"
    shutil.copy(migrated, connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True)
def forget_sums():
    """Each test's rollback lets the next one use the same ids, which a real database never does."""
    read_sums.cache_clear()


@pytest.fixture
def cast(db):
    return build_cast()


@pytest.fixture
def client_of(db):
    """client_of(cast.instructor) is a test client signed in as that person."""

    def sign_in(person):
        client = Client()
        client.force_login(account(person))
        return client

    return sign_in


@pytest.fixture(scope="session")
def models():
    """The real models, which the first run on a machine downloads."""
    from grading.scoring import encoder, entailment

    encoder.prepare(settings.ENCODER, settings.MODELS_DIR)
    entailment.prepare(settings.MODELS_DIR)


@pytest.fixture
def score(db, models):
    """score() does the pending scoring work as a worker would, with the real encoder."""
    from grading.pipeline.work import work_once

    def work_until_idle():
        while work_once():
            pass

    return work_until_idle


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI provides everything that a test may need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("SHORTMARK_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, though CI should provide what it needs: {report.longrepr}"
    return report
