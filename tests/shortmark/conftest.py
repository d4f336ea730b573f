import shutil
import signal

import pytest

from tests.services.site import FAULTY, Site


@pytest.fixture(scope="session")
def first_start(tmp_path_factory, models):
    """A site that was started once, with its sample, and stopped by Ctrl-C."""
    with Site(tmp_path_factory.mktemp("first"), **FAULTY) as site:
        server = site.start("serve")
        site.seen = {"home": site.get("/"), "second server": site.attempt("serve", "--port=0")}
        server.send(signal.SIGINT)
        site.seen["status"] = server.wait()
    return site


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path, **FAULTY) as site:
        yield site


@pytest.fixture
def empty_site(site, migrated_data, models):
    """It starts sooner than a new one, since its tables are there."""
    shutil.copytree(migrated_data, site.data)
    return site


@pytest.fixture
def used_site(site, first_start):
    shutil.copytree(first_start.data, site.data)
    return site
