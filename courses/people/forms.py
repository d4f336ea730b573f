from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Enrolment
from courses.models.people import sort_key
from courses.pages.editing import EditForm
from courses.people.actions.enrolments import DETAILS


class EnrolmentForm(EditForm, forms.ModelForm):
    class Meta:
        model = Enrolment
        fields = [*DETAILS, "role"]

    def clean_email(self) -> str:
        return self._unshared("email", self.cleaned_data["email"].lower())

    def clean_student_number(self) -> str:
        return self._unshared("student_number", self.cleaned_data["student_number"])

    def _unshared(self, field: str, value: str) -> str:
        others = self.instance.course.enrolments.exclude(pk=self.instance.pk)
        if value and field in self.changed_data and (other := others.filter(**{field: value}).first()):
            raise forms.ValidationError(_("This already belongs to %(name)s.") % {"name": other.label})
        return value


class SearchForm(forms.Form):
    search = forms.CharField(label=_("Search"), max_length=200, required=False, widget=forms.SearchInput)

    def words(self) -> list[str]:
        return self.cleaned_data["search"].split() if self.is_valid() else []


class PeopleFilter(SearchForm):
    section = forms.ChoiceField(label=_("Section"), required=False)
    show = forms.ChoiceField(
        label=_("Show"),
        choices=[
            ("", _("Everyone")),
            ("students", _("Students")),
            ("staff", _("Instructors and assistants")),
            ("waiting", _("People with no account")),
            ("dropped", _("Dropped")),
        ],
        required=False,
    )

    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data)
        self.course = course
        sections = course.enrolments.exclude(section="").order_by().values_list("section", flat=True)
        self.sections = sorted(sections.distinct(), key=sort_key)
        choices = [("", _("All sections")), *((section, section) for section in self.sections)]
        self.fields["section"].choices = choices  # type: ignore[attr-defined]

    def people(self) -> QuerySet[Enrolment]:
        everyone = self.course.enrolments.all()
        if not self.is_valid():
            return everyone.none()
        people = {
            "": everyone.active(),
            "students": everyone.students(),
            "staff": everyone.staff(),
            "waiting": everyone.active().filter(user=None),
            "dropped": everyone.exclude(dropped_at=None),
        }[self.cleaned_data["show"]]
        if section := self.cleaned_data["section"]:
            people = people.filter(section=section)
        return people.filter(matching(self.words()))


def matching(words: list[str]) -> Q:
    """The enrolments in whose name, address or student number each word is found."""
    return Q(
        *(
            Q(sort_name__contains=sort_key(word))
            | Q(email__icontains=word)
            | Q(student_number__icontains=word)
            for word in words
        )
    )
