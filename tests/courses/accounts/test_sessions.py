from django.contrib.sessions.models import Session

from courses.answering import tasks
from tests.courses.answering.tabs import ago


def test_the_sweep_deletes_expired_sessions_and_no_others(cast, client_of):
    client_of(cast.student)
    Session.objects.update(expire_date=ago(seconds=1))
    current = client_of(cast.classmate).session.session_key
    tasks.sweep()
    assert Session.objects.get().pk == current
