from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.models import Course
from courses.people.actions.enrolments import lock_people
from courses.templatetags.pages import points
from grading.course_grades.forms import NEW, SchemeForm
from grading.course_grades.scheme import WHOLE


@transaction.atomic
def save_scheme(course: Course, form: SchemeForm) -> None:
    """All of it, or nothing if the categories would not make sense together."""
    lock_people(course.pk)
    course.categories.filter(pk__in=form.removed()).delete()
    for category in form.categories:
        course.categories.filter(pk=category.pk).update(**form.values_of(category.pk))
    ids = {str(pk): pk for pk in course.categories.values_list("pk", flat=True)}
    if (new := form.values_of(NEW))["name"]:
        ids[NEW] = course.categories.create(**new).pk
    for pk, key in form.placings().items():
        course.assignments.filter(pk=pk).update(category=ids.get(key))
    _check(course)


def _check(course: Course) -> None:
    categories = list(course.categories.all())
    if (weights := sum(each.weight for each in categories)) > WHOLE:
        text = _("The weights add up to %(sum)s. They cannot be more than 100 together.")
        raise ValidationError(text % {"sum": points(weights)})
    if len({each.name.casefold() for each in categories}) < len(categories):
        raise ValidationError(_("Two categories have the same name."))
