import pytest
from django.urls import reverse


@pytest.fixture
def instructor(cast, client_of):
    """instructor("route", row, ...) gets a page; with `data`, it posts and follows the redirect."""
    client = client_of(cast.instructor)

    def visit(route, *rows, data=None, **query):
        url = reverse(route, args=[row.pk for row in rows])
        return client.get(url, query) if data is None else client.post(url, data, follow=True)

    return visit
