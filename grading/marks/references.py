from collections import defaultdict
from collections.abc import Iterable

from courses.models import Reference


def references_for_students(question_ids: Iterable[int]) -> defaultdict[int, list[Reference]]:
    """By question, those that may be shown. One made from a student's answer is still that student's work."""
    found = defaultdict(list)
    for reference in Reference.objects.filter(question__in=question_ids, source=None, percent__gt=0):
        found[reference.question_id].append(reference)
    return found
