"""Texts that stand in for an answer, such as "No response". They show no misconception."""

from collections import defaultdict
from collections.abc import Collection

from courses.models import Answer, Question
from grading.scoring.words import words

LONGEST = 40  # characters
FILLERS = " \t\n.?_-\u2013\u2014…"
FEWEST_QUESTIONS = 3  # with the same text, before it counts as a reply to any question at all
# In English, French and Indonesian. A text made only of these speaks of answering, and not of the subject.
ABOUT_ANSWERING = frozenset(
    """answer response submission submit attempt empty blank idea clue know remember sure idk dunno sorry
    réponse répondre vide idée savoir souvenir désolé
    jawaban jawab kosong tahu tau lupa maaf""".split()  # noqa: SIM905
)
NEGATIONS = frozenset({"no", "not", "pas", "aucun", "sans", "tidak", "belum"})


def non_answers_among(texts: Collection[str], question: Question) -> set[str]:
    """Of a question's wrong answers, the short ones that say nothing about it."""
    language = question.assignment.course.language
    own_words = set(
        words(" ".join([question.text, *(one.text for one in question.references.all())]), language)
    )
    found, unrelated = set(), set()
    for text in texts:
        if len(text) > LONGEST:
            continue
        said = set(words(text, language)) - NEGATIONS
        if said & own_words or any(map(str.isdigit, text)):
            continue
        if not text.strip(FILLERS) or (said and said <= ABOUT_ANSWERING):
            found.add(text)
        elif said:
            unrelated.add(text)
    return found | _given_to_any_question(unrelated, question.assignment_id)


def _given_to_any_question(texts: Collection[str], assignment_id: int) -> set[str]:
    """Those that were handed in for several questions, and earned nothing in any."""
    answers = Answer.objects.filter(question__assignment=assignment_id, is_current=True, text__in=texts)
    questions, earning = defaultdict(set), set()
    for text, question_id, points in answers.values_list("text", "question", "mark__points").distinct():
        questions[text].add(question_id)
        if points:
            earning.add(text)
    return {text for text in questions if len(questions[text]) >= FEWEST_QUESTIONS} - earning
