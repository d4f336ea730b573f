import pytest

from tests.courses.answering.tabs import Tab


@pytest.fixture
def new_tab(cast, client_of):
    return lambda student=cast.classmate: Tab(client_of(student), student, cast.question)


@pytest.fixture
def tab(new_tab):
    """The classmate's, who has written nothing yet."""
    return new_tab()
