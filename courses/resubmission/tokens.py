"""The hidden fields that say which page a form came from, and whose page it was."""

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest

from courses.models import User

CSRF_FIELD = "csrfmiddlewaretoken"  # Django masks it anew for each page
AUTHOR_FIELD = "page_author"
HELD_FIELD = "held_form"  # only on the page that offers a held form


def sign_author(user_id: int, csrf_token: str) -> str:
    return Signer(salt=f"page author {csrf_token}").sign(str(user_id))


def author_of(request: HttpRequest) -> User | None:
    """For whom this server made the page that was sent. Another site cannot forge that."""
    signer = Signer(salt=f"page author {request.POST.get(CSRF_FIELD)}")
    try:
        return User.objects.filter(pk=signer.unsign(request.POST.get(AUTHOR_FIELD, ""))).first()
    except BadSignature:
        return None


def sent_fields(request: HttpRequest) -> list[tuple[str, str]]:
    """All but those hidden fields."""
    fields = []
    for name, values in request.POST.lists():
        if name not in (CSRF_FIELD, AUTHOR_FIELD, HELD_FIELD):
            fields += [(name, value) for value in values]
    return fields
