"""Sessions, and the answers that wait in one: sent without JavaScript by a student who was signed out."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from courses.models import User
from courses.resubmission.records import delete_expired_records


def _held_by(user_id: int | None) -> str:
    return f"held answers {user_id} "


def hold_answers(request: HttpRequest, author_id: int, assignment_id: int) -> None:
    request.session[f"{_held_by(author_id)}{assignment_id}"] = request.POST.urlencode()


def take_held_answers(request: HttpRequest, assignment_id: int) -> QueryDict:
    """Only the signed-in user's own, and only once."""
    return QueryDict(request.session.pop(f"{_held_by(request.user.pk)}{assignment_id}", ""))


def delete_sessions_of(user: User) -> None:
    """A session is no foreign key's child, so each is read."""

    def is_theirs(data: dict[str, object]) -> bool:
        return data.get(SESSION_KEY) == str(user.pk) or any(key.startswith(_held_by(user.pk)) for key in data)

    theirs = [session.pk for session in Session.objects.iterator() if is_theirs(session.get_decoded())]
    Session.objects.filter(pk__in=theirs).delete()


def delete_expired_sessions() -> None:
    """And the sealed forms and replies, which last as long."""
    delete_expired_records()
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    if expired.exists():  # on SQLite, even an empty deletion would wait for the one writer's lock
        expired.delete()
