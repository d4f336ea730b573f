from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from courses.access import ONLY_COURSES
from grading.models import Platform


def end_sessions_from(platform: Platform) -> None:
    """Sign out those whom an LMS signed in, once it is no longer trusted."""
    people = {str(pk) for pk in platform.identities.values_list("user", flat=True)}
    ended = []
    for session in Session.objects.iterator():
        data = session.get_decoded()
        if ONLY_COURSES in data and data.get(SESSION_KEY) in people:
            ended.append(session.pk)
    Session.objects.filter(pk__in=ended).delete()
