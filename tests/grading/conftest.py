import pytest

from tests.grading.review.marker import Marker


@pytest.fixture
def question(cast):
    """The cast's question, with no answers yet."""
    cast.answer.delete()
    return cast.question


@pytest.fixture
def ines(cast, client_of):
    return Marker(client_of(cast.instructor), cast.question)


@pytest.fixture
def tariq(cast, client_of):
    return Marker(client_of(cast.assistant), cast.question)
