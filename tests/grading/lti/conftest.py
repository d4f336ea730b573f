import pytest

from tests.grading.lti.launching import add_activity, register


@pytest.fixture
def platform(db, lms):
    return register(lms)


@pytest.fixture
def activity(lms, platform, cast):
    return add_activity(lms, platform, cast.assignment)
