"""What the preview says beside a question."""

from django.utils.translation import gettext as _

from courses.formats import contents as files
from courses.formats.messages import gettext_noop
from courses.models import Question
from grading.keys.files import visible_text
from grading.keys.stored import key_of
from grading.scoring.keys import Key
from grading.transfer.plan_keys import is_same_key
from grading.transfer.targets import is_worded_otherwise, likeness

IS_VOID = gettext_noop("It is worth 0 points in the file, so it is imported as void: it counts for no one.")
SIMILAR = 0.7  # a new question's likeness to one in the course, above which the preview points it out


def match_remark(source: files.FileQuestion, question: Question, unmatched: list[Question]) -> str:
    if question.pk:
        remark = _("It is taken for this question in the course, whose words stay: “%(text)s”")
        return (
            remark % {"text": visible_text(question.text)[:400]}
            if is_worded_otherwise(source, question)
            else ""
        )
    closest = max(unmatched, key=lambda each: likeness(source.text, each.text), default=None)
    if closest and likeness(source.text, closest.text) >= SIMILAR:
        remark = _("It is much like question %(number)s. If they are the same, import it as that question.")
        return remark % {"number": closest.position}
    return ""


def kind_remark(
    source: files.FileQuestion, question: Question, key: Key | None, cause: str, has_answers: bool
) -> str:
    if not question.pk and source.is_worth_nothing:
        return _(IS_VOID)
    if not question.pk and cause:
        return _("Its answer key cannot be used, so it becomes a written question.") + f" {cause}"
    if not question.pk and key and source.heading:
        return _("The report does not give partial credit. Check the answer key after the import.")
    if question.pk and key and not question.has_key:
        return _("It has an answer key in the file, but stays a written question.")
    if not (question.pk and question.has_key) or source.heading:
        return ""
    # A report's right answer only repeats part of the key.
    differs = not is_same_key(key, key_of(question)) if key else bool(source.references and not has_answers)
    if differs:
        return _("The file’s answer key differs. The one in the course stays.")
    return ""
