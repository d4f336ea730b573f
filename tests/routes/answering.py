from django.utils import timezone

from tests.courses.figures.images import show_figure
from tests.routes.route import INSTRUCTOR, MEMBERS, STUDENT, Route


def draft(cast):
    row = cast.submission.drafts.create(question=cast.question, text="It rises.", saved_at=timezone.now())
    return {"draft_id": row.pk}


def late_text(cast):
    row = cast.submission.late_texts.create(
        question=cast.question, text="It rises.", arrived_at=timezone.now()
    )
    return {"late_text_id": row.pk}


def figure(cast):
    return {"name": show_figure(cast.question)}


ROUTES = {
    "answer_assignment": Route(STUDENT),
    "save_answers": Route(STUDENT, post_only=True),
    "earlier_pad": Route(STUDENT),
    "read_number": Route(MEMBERS, post_only=True),
    "receipt": Route(STUDENT),
    "preview_assignment": Route(INSTRUCTOR),
    "add_figure": Route(INSTRUCTOR, post_only=True),
    "figure": Route(MEMBERS, prepare=figure),
    "course_settings": Route(INSTRUCTOR),
    "copy_course": Route(INSTRUCTOR),
    "new_assignment": Route(INSTRUCTOR),
    "assignment_settings": Route(INSTRUCTOR),
    "copy_assignment": Route(INSTRUCTOR),
    "delete_assignment": Route(INSTRUCTOR),
    "open_assignment": Route(INSTRUCTOR, post_only=True),
    "extend_assignment": Route(INSTRUCTOR, post_only=True),
    "close_assignment": Route(INSTRUCTOR, post_only=True),
    "questions": Route(INSTRUCTOR),
    "new_question": Route(INSTRUCTOR),
    "edit_question": Route(INSTRUCTOR),
    "move_question": Route(INSTRUCTOR, post_only=True),
    "delete_question": Route(INSTRUCTOR),
    "submissions": Route(INSTRUCTOR),
    "student_status": Route(INSTRUCTOR, prepare=late_text),
    "excuse_student": Route(INSTRUCTOR, post_only=True),
    "accept_draft": Route(INSTRUCTOR, post_only=True, prepare=draft),
    "accept_late_text": Route(INSTRUCTOR, post_only=True, prepare=late_text),
}
