import pytest
from django.urls import reverse


@pytest.fixture
def as_admin(cast, client_of):
    """as_admin(route, object, **form) posts as the admin and follows the redirect."""
    client = client_of(cast.admin)

    def post(route, target=None, **form):
        return client.post(reverse(route, args=[target.pk] if target else []), form, follow=True)

    post.client = client
    return post
