"""A student's text for each question, in all its states, as the pages show it."""

from dataclasses import dataclass, field

from courses.models import Answer, Assignment, Draft, LateText, Question, Submission
from courses.models.submissions import questions_served


@dataclass
class QuestionWork:
    question: Question
    answer: Answer | None = None
    draft: Draft | None = None
    late_texts: list[LateText] = field(default_factory=list)
    # Filled in when the page is shown again with text that was not taken.
    refused_text: str | None = None
    refused_base: int = 0
    conflict: Draft | None = None
    error: str = ""

    @property
    def _draft_is_newer(self) -> bool:
        return bool(self.draft and (not self.answer or self.draft.saved_at > self.answer.handed_in_at))

    @property
    def text(self) -> str:
        """What the student goes on editing."""
        if self.refused_text is not None:
            return self.refused_text
        latest = self.draft if self._draft_is_newer else self.answer
        return latest.text if latest else ""

    @property
    def base(self) -> int:
        if self.refused_text is not None:
            return self.refused_base
        return self.draft.version if self.draft else 0

    @property
    def pending_draft(self) -> Draft | None:
        """The draft, if it says something that was not handed in."""
        handed_in = self.answer.text if self.answer else ""
        is_pending = self.draft and self._draft_is_newer and self.draft.text not in ("", handed_in)
        return self.draft if is_pending else None


def work_on(assignment: Assignment, submission: Submission | None) -> list[QuestionWork]:
    work = {question.pk: QuestionWork(question) for question in questions_served(assignment, submission)}
    if submission:
        own = {"question__in": work}
        for answer in submission.answers.filter(is_current=True, **own):
            work[answer.question_id].answer = answer
        for draft in submission.drafts.filter(**own):
            work[draft.question_id].draft = draft
        for late_text in submission.late_texts.filter(**own):
            work[late_text.question_id].late_texts.append(late_text)
    return list(work.values())
