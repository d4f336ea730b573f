import pytest
from django.urls import reverse

from courses.models import Answer, Invitation
from tests.cast import add_answer
from tests.people import newcomer, preview_paste, with_mail


@pytest.fixture
def pasted(cast, instructor):
    return lambda text, **fields: preview_paste(instructor, cast.course, text, **fields)


@pytest.fixture
def added(cast):
    """added() is everyone who is not of the cast."""
    people = cast.course.enrolments.filter(user=None).order_by("pk")
    return lambda: list(people.values_list("name", "email", "student_number", "section"))


def test_nothing_is_stored_until_the_preview_is_confirmed(pasted, added):
    page = pasted("Ben Okafor,,,Lab B\nZoé Martin, zoe@example.org, 42, Lab A")
    assert "guessed what each column holds" in page.text
    assert added() == []
    assert "2 people were added." in page.confirm().text
    assert added() == [("Ben Okafor", "", "", "Lab B"), ("Zoé Martin", "zoe@example.org", "42", "Lab A")]


def test_a_wrong_guess_at_a_column_can_be_corrected(pasted, added):
    page = pasted("Ben Okafor, Biology").confirm(**{"role-0": "name", "role-1": "section"})
    assert added() == []
    page.confirm()
    assert added() == [("Ben Okafor", "", "", "Biology")]


def test_a_wrong_guess_at_the_header_can_be_corrected(pasted, added):
    pasted("Alumnos\nAna").update(has_header=True).confirm()
    page = pasted("Moss, Ada\nBo, bo@example.org")
    assert "Row 1 is read as the header." in page.text
    page.update(has_header=False).confirm()
    assert [name for name, *_ in added()] == ["Ana", "Moss, Ada", "Bo"]


def test_ignored_and_guessed_columns_are_named(pasted, added):
    page = pasted("Enfant\tNIS\tParent\nAna\t41\tmother@example.org")
    assert "guessed that “Enfant” holds: Name. “Parent” is not imported." in page.text
    page.confirm()
    assert added() == [("Ana", "", "41", "")]


def test_a_student_who_shares_an_instructors_name_is_another_person(cast, pasted, preview, added):
    page = pasted("Ines,,42,Lab A")
    assert "in the course: Ines, ines@example.org, Instructor." in page.text
    page.confirm()
    cast.instructor.refresh_from_db()
    assert (cast.instructor.student_number, added()) == ("", [("Ines", "", "42", "Lab A")])
    assert pasted("Ines").counts == {}
    preview("Name,Why?\nInes,heat").confirm()
    assert Answer.objects.get(text="heat").submission.enrolment.student_number == "42"


@pytest.mark.parametrize("number", ["", "42"])
def test_a_corrected_address_replaces_the_old_one_and_its_invitation(settings, pasted, added, number):
    with_mail(settings)
    pasted(f"Zoé Martin, zoe@exmaple.org, {number}", invite="on").confirm()
    page = pasted(f"Zoé Martin, zoe@example.org, {number}", invite="on")
    assert "“zoe@exmaple.org” becomes “zoe@example.org”." in page.text
    assert "1 person was updated." in page.confirm().text
    assert added() == [("Zoé Martin", "zoe@example.org", number, "")]
    assert Invitation.objects.get().address == "zoe@example.org"


def test_the_instructor_can_say_that_a_namesake_is_someone_new(pasted, added):
    pasted("Ben").confirm()
    page = pasted("Ben")
    assert page.counts == {}
    page.update(**{page.field("match"): "new"}).confirm()
    assert len(added()) == 2
    assert "More than one person could be “Ben”" in pasted("Ben").text


def test_someone_who_has_joined_loses_their_address_to_a_namesake_only_if_asked(cast, pasted):
    page = pasted("Sam, other@example.org")
    assert page.counts == {"people": 1}
    page.update(**{page.field("match"): cast.student.pk}).confirm()
    assert cast.course.enrolments.get(name="Sam").email == "other@example.org"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ben, a@example.org", "Ben, b@example.org"),
        ("Ben,,,Lab A", "Ben,,,Lab B"),
        ("Ben,,1", "Ben,,2"),
    ],
)
def test_namesakes_on_one_list_keep_their_own_places_in_any_order(cast, pasted, added, first, second):
    pasted(first).confirm()
    [before] = added()
    pasted(f"{second}\n{first}").confirm()
    assert (len(added()), added()[0]) == (2, before)
    assert pasted(f"{first}\n{second}").counts == {}


def test_another_classs_number_one_does_not_take_the_place_of_the_first(cast, pasted, added):
    add_answer(cast.question, newcomer(cast.course, "Ana", student_number="1", section="7A"), "heat")
    pasted("Ben,,1,7B").confirm()
    assert added() == [("Ana", "", "1", "7A"), ("Ben", "", "1", "7B")]
    assert pasted("Ben,,1,7B").counts == {}


def test_the_preview_says_what_a_known_person_keeps_and_gains(pasted):
    text = pasted("Samuel, sam@example.org, 42", role="assistant").text
    for remark in ["Name: “Samuel” is not imported.", "number: “42” is added.", "Their role stays: Student."]:
        assert remark in text


def test_a_list_gives_no_one_anothers_number(cast, pasted):
    newcomer(cast.course, "Ana", student_number="42")
    assert "“42” already belongs to Ana." in pasted("Sam, sam@example.org, 42").text


def test_the_list_can_be_edited_from_its_preview(cast, instructor, pasted):
    pasted("Ben, ben@nowhere", role="assistant")
    url = f"{reverse('add_people', args=[cast.course.pk])}?edit={cast.course.uploads.get().pk}"
    form = instructor.get(url).context["form"]
    assert (form["people"].value(), form["role"].value()) == ("Ben, ben@nowhere", "assistant")
    instructor.post(url, {"people": "Ben", "role": "assistant"})
    assert bytes(cast.course.uploads.get().file.data).endswith(b"Ben")


def test_a_long_list_shows_its_changes_first_and_everyone_on_some_page(cast, instructor, pasted):
    names = [f"Pupil {number}" for number in range(60)]
    page = pasted("\n".join([*names, "Sam,,,Lab B"]))
    assert "“Lab B” is added." in page.text
    both = page.text + instructor.get(page.url, {"page": 2}).text
    assert [name for name in names if f"<bdi>{name}</bdi></th>" not in both] == []
    assert "60 people were added." in page.confirm().text
