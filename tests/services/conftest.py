import pytest

from tests.services.servers import PostgreSQL, Redis, running


@pytest.fixture(scope="session")
def postgresql():
    with running(PostgreSQL) as server:
        yield server


@pytest.fixture(scope="module")
def redis():
    with running(Redis) as server:
        yield server
