"""QTI 1.2, as Canvas exports a quiz or a course."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from xml.etree.ElementTree import Element

from .cells import as_number, as_points
from .contents import Contents, FileQuestion, Layout, settle_zero_points
from .figures import Figures, decoded
from .key_cells import FileKind
from .limits import check_questions, unpack
from .markdown import from_html, from_text
from .markup import OTHER_TYPE, about_losses, html_text, proposal
from .messages import FormatError, gettext_noop, say
from .qti_keys import choice_key, exact_key, number_key

MAX_DEPTH = 20
_KINDS = {
    "essay_question": FileKind.WRITTEN,
    "cc.essay.v0p1": FileKind.WRITTEN,
    "short_answer_question": FileKind.EXACT,
    "cc.fib.v0p1": FileKind.EXACT,
    "numerical_question": FileKind.NUMBER,
    "multiple_choice_question": FileKind.CHOICE,
    "multiple_answers_question": FileKind.CHOICE,
    "true_false_question": FileKind.CHOICE,
    "cc.multiple_choice.v0p1": FileKind.CHOICE,
    "cc.multiple_response.v0p1": FileKind.CHOICE,
    "cc.true_false.v0p1": FileKind.CHOICE,
}
_GENERAL_FEEDBACK = "general_fb"


@dataclass
class _Quiz:
    contents: Contents
    figures: Figures
    shuffles: bool


def read_qti(documents: list[Element], archive: zipfile.ZipFile | None = None) -> Contents:
    """A course export holds each quiz twice, and the later document wins."""
    contents = Contents(Layout.QTI)
    figures = Figures(contents, partial(_member, archive))
    quizzes, banks = (
        {each.get("ident") or str(id(each)): each for root in documents for each in root.iter(tag)}
        for tag in ("assessment", "objectbank")
    )
    shuffled = {root.get("identifier") for root in documents if root.findtext("shuffle_answers") == "true"}
    drawn = {(each.text or "").strip() for quiz in quizzes.values() for each in quiz.iter("sourcebank_ref")}
    spare = [bank for name, bank in banks.items() if name not in drawn]
    for quiz in [*quizzes.values(), *spare] or documents:
        title = quiz.get("title") or _metadata(quiz, "qtimetadata").get("bank_title", "")
        about = _Quiz(contents, figures, quiz.get("ident", "") in shuffled)
        first = len(contents.questions)
        for item, points in _items(quiz, dict(banks), contents):
            if question := _question(item, points, about):
                question.assignment = title
                contents.questions.append(question)
            check_questions(len(contents.questions))
        settle_zero_points(contents.questions[first:])
        check_questions(
            len(contents.questions) + sum(each.template == OTHER_TYPE for each in contents.skipped)
        )
    return contents


def _member(archive: zipfile.ZipFile | None, path: str) -> bytes | None:
    for name in (f"web_resources/{path}", path):
        with suppress(KeyError, FormatError):
            return unpack(archive, name) if archive else None
    return None


def _items(
    section: Element, banks: dict[str, Element], contents: Contents, depth: int = 0
) -> Iterator[tuple[Element, str]]:
    """Each item, with its group's points. A bank is drawn on once in a quiz."""
    if depth > MAX_DEPTH:
        raise FormatError(gettext_noop("Sections are nested more than %(limit)s deep."), limit=MAX_DEPTH)
    points = section.findtext("selection_ordering//points_per_item", "").strip()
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


def _markdown(element: Element | None, figures: Figures) -> str:
    parts = []
    for part in [] if element is None else element.iter():
        text = (part.text or "").strip()
        if part.tag == "mattext":
            parts.append(
                from_html(text, figures.markdown) if "html" in part.get("texttype", "") else from_text(text)
            )
        elif part.tag == "matimage":
            address = f"data:,{text}" if decoded(text) else part.get("uri", "")
            parts.append(figures.markdown(address, part.get("label", "")))
    return "\n\n".join(filter(None, parts))


def _kind_by_shape(item: Element) -> FileKind | None:
    """For a file that names no type."""
    responses = [each for each in item.iter() if each.tag in ("response_lid", "response_str", "response_num")]
    if len(responses) != 1:
        return None
    if responses[0].tag == "response_lid":
        is_choice = responses[0].find("render_choice") is not None
        return FileKind.CHOICE if is_choice and responses[0].get("rcardinality") != "Ordered" else None
    return FileKind.NUMBER if responses[0].tag == "response_num" else FileKind.EXACT


def _question(item: Element, points: str, quiz: _Quiz) -> FileQuestion | None:
    about = _metadata(item, "itemmetadata/qtimetadata")
    material = item.find("presentation//material")
    name = _text(material) or item.get("title", "")
    type_ = about.get("question_type") or about.get("cc_profile")
    kind = _KINDS.get(type_) if type_ else _kind_by_shape(item)
    if kind is None:
        quiz.contents.skipped.append(say(OTHER_TYPE, name=name, type=type_ or "?"))
        return None
    text = _markdown(material, quiz.figures) or name
    points = points or about.get("points_possible", "")
    question = FileQuestion(text, as_points(points), is_worth_nothing=as_number(points) == 0)
    if kind == FileKind.CHOICE:
        labels = item.iterfind("presentation//response_label")
        options = [(label.get("ident", ""), _markdown(label, quiz.figures)) for label in labels]
        question.key = choice_key(item, options, quiz.shuffles and type_ != "true_false_question")
    elif kind == FileKind.NUMBER:
        question.key = number_key(item)
    elif kind == FileKind.EXACT:
        question.key = exact_key(item)
    question.marking_notes = _text(item.find(f"itemfeedback[@ident='{_GENERAL_FEEDBACK}']"))
    if not question.key:
        question.proposal = proposal(question.marking_notes)
    html = "".join(each.text or "" for each in item.iterfind("presentation//mattext"))
    has_feedback = any(
        _text(each) for each in item.iterfind("itemfeedback") if each.get("ident") != _GENERAL_FEEDBACK
    )
    quiz.contents.skipped += about_losses(name, html, has_feedback)
    return question
