import unicodedata
from collections import Counter
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

# Unicode does not take these apart into a letter and its accent.
_FUSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"})


def sort_key(name: str) -> str:
    """A name without case or accents, which sorts alike in every database."""
    if name.isascii():
        return name.lower()[:200]
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_FUSED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))[:200]


class SortKeyField(models.CharField):
    """Follows the row's name on `save` and `bulk_create`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, sort_key(model_instance.name))
        return super().pre_save(model_instance, add)


class User(AbstractUser):
    """An account. An admin is a superuser: one who manages courses and accounts, not their contents."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(_("name"), max_length=200, blank=True)
    sort_name = SortKeyField(max_length=200, editable=False)
    # Set for an account that exists in one course alone, such as a pupil's sign-in slip.
    only_course = models.ForeignKey("Course", models.CASCADE, null=True, blank=True, related_name="+")
    is_sample = models.BooleanField(default=False)  # the sample course's instructor
    language = models.CharField(max_length=10, blank=True)  # for emails: the one last used here
    wants_emails = models.BooleanField(default=True)  # of notices

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def label(self) -> str:
        """The name with the username, which no namesake shares."""
        return f"{self.name} ({self.username})" if self.name else self.username


class Course(models.Model):
    title = models.CharField(_("title"), max_length=200)
    term = models.CharField(_("term"), max_length=100, blank=True)
    language = models.CharField(_("language of the answers"), max_length=10, default="en")
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    hide_names = models.BooleanField(_("Hide students’ names while marking"), default=True)
    is_sample = models.BooleanField(default=False)
    archived_at = models.DateTimeField(null=True, blank=True)
    # Where an instructor agreed to send answers, and from which hand-in time on (none: all of them).
    language_model = models.CharField(max_length=200, blank=True, editable=False)
    language_model_url = models.CharField(max_length=300, blank=True, editable=False)
    language_model_since = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return f"{self.title} ({self.term})" if self.term else self.title

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def language_model_destination(self) -> str:
        return f"{self.language_model} {self.language_model_url}" if self.language_model else ""

    @property
    def language_model_host(self) -> str:
        return urlsplit(self.language_model_url).hostname or ""

    def label_of(self, person: "Enrolment") -> str:
        """The name and, if someone else in the course has it too, what tells this person apart."""
        detail = self._namesake_details.get(person.pk)
        return f"{person.name} ({detail})" if detail else person.name

    @cached_property
    def _namesake_details(self) -> dict[int, str]:
        """For each namesake, a detail that no other has, or else their id, which never changes."""
        names = self.enrolments.values("sort_name").annotate(people=models.Count("pk"))
        namesakes = self.enrolments.filter(sort_name__in=names.filter(people__gt=1).values("sort_name"))
        rows = namesakes.values_list("pk", "sort_name", "student_number", "email", "section")
        uses = Counter((name, detail) for _pk, name, *details in rows for detail in details)
        found = {}
        for pk, name, *details in rows:
            own = [detail for detail in details if detail and uses[name, detail] == 1]
            found[pk] = own[0] if own else f"#{pk}"
        return found


class Role(models.TextChoices):
    INSTRUCTOR = "instructor", _("Instructor")
    ASSISTANT = "assistant", _("Assistant")
    STUDENT = "student", _("Student")


class EnrolmentQuerySet(models.QuerySet["Enrolment"]):
    def active(self) -> "EnrolmentQuerySet":
        return self.filter(dropped_at=None)

    def students(self) -> "EnrolmentQuerySet":
        return self.active().filter(role=Role.STUDENT)

    def staff(self) -> "EnrolmentQuerySet":
        return self.active().exclude(role=Role.STUDENT)


class Enrolment(models.Model):
    """A person's place in a course. It needs no account, so rosters and imports need no sign-ups."""

    COURSE_PATH = "course"

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="enrolments")
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.STUDENT)
    name = models.CharField(_("name"), max_length=200)
    sort_name = SortKeyField(max_length=200, editable=False)
    email = models.EmailField(_("email address"), blank=True)
    student_number = models.CharField(_("student number"), max_length=100, blank=True)
    section = models.CharField(_("section"), max_length=200, blank=True)
    lms_ids = models.JSONField(default=dict, blank=True)  # for sending marks back
    dropped_at = models.DateTimeField(null=True, blank=True)
    # An address never gives these accounts this place again.
    detached_accounts = models.ManyToManyField(User, blank=True, related_name="+")

    objects = EnrolmentQuerySet.as_manager()

    class Meta:
        ordering = ["sort_name", "pk"]
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_enrolment_per_account")]

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        """Rows of `course.enrolments` share their course, so all their labels take one query."""
        return self.course.label_of(self)

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR

    @property
    def is_student(self) -> bool:
        return self.role == Role.STUDENT
