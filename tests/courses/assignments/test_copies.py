from courses.models import Answer, Assignment, Course, Enrolment
from tests.courses.answering.tabs import ago, change


def test_an_archived_course_is_copied_with_its_questions_and_without_its_students_work(cast, instructor):
    change(cast.course, archived_at=ago(), language="fr")
    change(cast.assignment, released_at=ago(), time_limit=20)
    change(cast.question, outcome="void", word_limit=30)
    cast.question.references.create(text=cast.answer.text, source=cast.answer)
    instructor("copy_course", cast.course, data={"title": "Science", "term": "Spring"})
    course = Course.objects.get(term="Spring", language="fr", archived_at=None)
    assignment = course.assignments.get(time_limit=20, opens_at=None, due_at=None, released_at=None)
    question = assignment.questions.get(text=cast.question.text, word_limit=30, outcome="marked")
    assert question.references.get().text == "The water evaporates into the air."
    assert course.enrolments.get(role="instructor") == course.enrolments.get(user=cast.instructor.user)
    assert (course.enrolments.count(), Answer.objects.count()) == (1, 1)


def test_an_assignment_is_copied_only_into_a_course_that_one_teaches(cast, instructor):
    other = cast.other_instructor.course
    place = Enrolment.objects.create(course=other, user=cast.instructor.user, role="assistant", name="Ines")
    data = {"title": "Again", "course": other.pk}
    instructor("copy_assignment", cast.assignment, data=data)
    assert not Assignment.objects.filter(title="Again").exists()
    change(place, role="instructor")
    instructor("copy_assignment", cast.assignment, data=data)
    assert other.assignments.get().questions.get().references.count() == 1


def test_with_no_current_course_to_copy_into_the_whole_course_is_offered(cast, instructor):
    change(cast.course, archived_at=ago())
    assert instructor("copy_assignment", cast.assignment, data={}).resolver_match.url_name == "copy_course"
