"""QTI 1.2, as Canvas exports a quiz or a course."""

from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element

from .cells import FileReference, as_number, as_points
from .contents import Contents, FileQuestion, Layout
from .limits import check_questions
from .markup import OTHER_TYPE, html_text, proposal
from .messages import FormatError, gettext_noop, say

MAX_DEPTH = 20
_WRITTEN = {"essay_question", "short_answer_question", "cc.essay.v0p1", "cc.fib.v0p1"}


def read_qti(documents: list[Element]) -> Contents:
    """A course export holds each quiz twice, and the later document wins."""
    contents = Contents(Layout.QTI)
    quizzes, banks = (
        {each.get("ident") or str(id(each)): each for root in documents for each in root.iter(tag)}
        for tag in ("assessment", "objectbank")
    )
    for quiz in quizzes.values() or banks.values() or documents:
        title = quiz.get("title") or _metadata(quiz, "qtimetadata").get("bank_title", "")
        for item, points in _items(quiz, dict(banks), contents):
            if question := _question(item, points, contents):
                question.assignment = title
                contents.questions.append(question)
        check_questions(len(contents.questions) + len(contents.skipped))
    return contents


def _items(
    section: Element, banks: dict[str, Element], contents: Contents, depth: int = 0
) -> Iterator[tuple[Element, Decimal | None]]:
    """Each item, with its group's points. A bank is drawn on once in a quiz."""
    if depth > MAX_DEPTH:
        raise FormatError(gettext_noop("Sections are nested more than %(limit)s deep."), limit=MAX_DEPTH)
    points = as_points(section.findtext("selection_ordering//points_per_item", ""))
    children = list(section)
    if bank := section.findtext("selection_ordering//sourcebank_ref", "").strip():
        if bank not in banks:
            contents.skipped.append(
                say(
                    gettext_noop("The group “%(name)s” draws on a question bank that is not in the file."),
                    name=section.get("title", bank),
                )
            )
        else:
            children += banks[bank]
            banks[bank] = Element("objectbank")
    for child in children:
        if child.tag == "item":
            yield child, points
        elif child.tag == "section":
            yield from _items(child, banks, contents, depth + 1)


def _metadata(element: Element, path: str) -> dict[str, str]:
    fields = element.iterfind(f"{path}/qtimetadatafield")
    return {
        field.findtext("fieldlabel", "").strip(): field.findtext("fieldentry", "").strip() for field in fields
    }


def _text(element: Element | None) -> str:
    texts = [] if element is None else element.iter("mattext")
    parts = (html_text(t.text or "") if "html" in t.get("texttype", "") else t.text or "" for t in texts)
    return "\n".join(parts).strip()


def _question(item: Element, points: Decimal | None, contents: Contents) -> FileQuestion | None:
    about = _metadata(item, "itemmetadata/qtimetadata")
    text = _text(item.find("presentation//material")) or item.get("title", "")
    kind = about.get("question_type") or about.get("cc_profile")
    if kind not in _WRITTEN and (kind or item.find("presentation//response_str") is None):
        contents.skipped.append(say(OTHER_TYPE, name=text, type=kind or "?"))
        return None
    question = FileQuestion(text, points or as_points(about.get("points_possible", "")), _references(item))
    if not question.references:
        question.marking_notes = _text(item.find("itemfeedback[@ident='general_fb']"))
        question.proposal = proposal(question.marking_notes)
    return question


def _references(item: Element) -> list[FileReference]:
    """The answers of the conditions that set a score. Those that only show feedback repeat them."""
    scores: dict[str, Decimal] = {}
    for condition in item.iterfind("resprocessing/respcondition"):
        score = as_number(condition.findtext("setvar", ""))
        for path in ("conditionvar/varequal", "conditionvar/or/varequal"):
            for answer in condition.iterfind(path):
                if score is not None and (text := (answer.text or "").strip()):
                    scores.setdefault(text, max(score, Decimal(0)))
    full = max(scores.values(), default=0) or 1
    return [FileReference(text, score / full) for text, score in scores.items()]
