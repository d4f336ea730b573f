import pytest

from tests.lms.lms import Lms


@pytest.fixture
def new_lms():
    started = []

    def start():
        started.append(Lms())
        return started[-1]

    yield start
    for lms in started:
        lms.close()
    assert not [crash for lms in started for crash in lms.crashes]


@pytest.fixture
def lms(new_lms):
    return new_lms()
