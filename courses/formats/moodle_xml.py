"""Moodle's XML question bank."""

import re
from decimal import Decimal
from xml.etree.ElementTree import Element

from .cells import FileReference, as_number, as_points
from .contents import Contents, FileQuestion, Layout, settle_zero_points
from .figures import Figures, decoded
from .key_cells import FileKey, FileKind, Setting, settings_of, true_false_key, truth_of
from .markdown import from_html, from_text
from .markup import OTHER_TYPE, about_losses, html_text, proposal
from .messages import gettext_noop, say

_TYPES = ("essay", "shortanswer", "multichoice", "truefalse", "numerical")
_MARKDOWN_IMAGE = re.compile(r"!\[([^\[\]]{0,500})\]\(([^\s()]{1,500})\)")
_NO_UNITS = "3"  # of <showunits>


def read_moodle_xml(quiz: Element, language: str = "en") -> Contents:
    contents = Contents(Layout.MOODLE_XML)
    for element in quiz.iterfind("question"):
        kind = element.get("type", "")
        name = element.findtext("name/text") or _plain(element.find("questiontext"))
        if kind == "category":
            continue
        if kind not in _TYPES:
            contents.skipped.append(say(OTHER_TYPE, name=name, type=kind))
        elif _is_on(element, "hidden"):
            contents.skipped.append(say(gettext_noop("“%(name)s” is hidden in Moodle."), name=name))
        else:
            contents.questions.append(_question(element, name, contents, language))
    settle_zero_points(contents.questions)
    return contents


def _question(element: Element, name: str, contents: Contents, language: str) -> FileQuestion:
    text = _markdown(element.find("questiontext"), contents, language)
    points = element.findtext("defaultgrade", "")
    question = FileQuestion(text or name, as_points(points), is_worth_nothing=as_number(points) == 0)
    answers = element.findall("answer")
    match element.get("type"):
        case "essay":
            question.is_code = element.findtext("responseformat", "").strip() == "monospaced"
            question.word_limit = int(as_points(element.findtext("maxwordlimit", "")) or 0) or None
        case "shortanswer":
            question.case_sensitive = _is_on(element, "usecase")
            question.key = _exact_key(answers, question.case_sensitive)
        case "multichoice":
            rows = tuple(
                FileReference(_markdown(each, contents, language), _credit(each)) for each in answers
            )
            several, shuffle = not _is_on(element, "single", "true"), _is_on(element, "shuffleanswers")
            settings = settings_of({Setting.SEVERAL: several, Setting.SHUFFLE: shuffle})
            question.key = FileKey(FileKind.CHOICE, rows, settings)
        case "truefalse":
            question.key = _true_false_key(answers)
        case "numerical":
            question.key = _number_key(element, name, contents)
    general = _plain(element.find("generalfeedback"))
    question.marking_notes = _plain(element.find("graderinfo")) or general
    if not question.key:
        question.proposal = proposal(question.marking_notes)
    html = "".join(each.findtext("text", "") for each in [*element.findall("questiontext"), *answers])
    has_feedback = any(_plain(each.find("feedback")) for each in answers)
    contents.skipped += about_losses(name, html, has_feedback)
    if _plain(element.find("responsetemplate")) or as_points(element.findtext("attachments", "").lstrip("-")):
        template = gettext_noop("In “%(name)s”, the answer’s template or attachments are left out.")
        contents.skipped.append(say(template, name=name))
    return question


def _is_on(element: Element, tag: str, default: str = "false") -> bool:
    return element.findtext(tag, default).strip().lower() in ("true", "1")


def _credit(answer: Element) -> Decimal:
    return (as_number(answer.get("fraction", "")) or Decimal(0)) / 100


def _plain(element: Element | None) -> str:
    if element is None:
        return ""
    text = element.findtext("text", "")
    return text.strip() if element.get("format") in ("plain_text", "markdown") else html_text(text)


def _markdown(element: Element | None, contents: Contents, language: str) -> str:
    if element is None:
        return ""
    files = {
        f"@@PLUGINFILE@@{file.get('path', '/')}{file.get('name')}": file.text or ""
        for file in element.iterfind("file")
    }
    figures = Figures(contents, lambda path: decoded(files.get(path, "")))
    text = element.findtext("text", "").strip()
    match element.get("format"):
        case "markdown":
            return _MARKDOWN_IMAGE.sub(lambda image: figures.markdown(image[2], image[1]), text)
        case "plain_text":
            return from_text(text)
        case "moodle_auto_format":
            text = re.sub(r"(?<!>)\n", "<br>", text)
    return from_html(text, figures.markdown, language)


def _exact_key(answers: list[Element], match_case: bool) -> FileKey | None:
    credits: dict[str, Decimal] = {}
    for answer in answers:
        text = answer.findtext("text", "").strip()
        if text.strip("*") or (text and _credit(answer) > 0):  # a last "*" that earns nothing adds nothing
            credits.setdefault(text, max(_credit(answer), Decimal(0)))  # in Moodle the first match wins
    has_star = any("*" in text for text in credits)
    wanted = {Setting.MATCH_CASE: match_case, Setting.MATCH_PUNCTUATION: True, Setting.WILDCARDS: has_star}
    rows = tuple(FileReference(*pair) for pair in credits.items())
    return FileKey(FileKind.EXACT, rows, settings_of(wanted)) if rows else None


def _true_false_key(answers: list[Element]) -> FileKey:
    for place, answer in enumerate(answers):
        if _credit(answer) == 1:
            truth = truth_of(answer.findtext("text", ""))
            return true_false_key(place == 0 if truth is None else truth)  # old files have "true" first
    return FileKey(FileKind.CHOICE, (FileReference("True", Decimal(0)), FileReference("False", Decimal(0))))


def _number_key(element: Element, name: str, contents: Contents) -> FileKey:
    rows = []
    for answer in element.iterfind("answer"):
        value = (answer.findtext("text") or answer.text or "").strip()
        tolerance = answer.findtext("tolerance", "").strip().lstrip("-")
        if value != "*":
            text = f"{value} ± {tolerance}" if tolerance.strip("0.") else value
            rows.append(FileReference(text, max(_credit(answer), Decimal(0))))
        elif _credit(answer) > 0:
            template = gettext_noop("In “%(name)s”, the credit for any other number is left out.")
            contents.skipped.append(say(template, name=name))
    units = [each.findtext("unit_name", "").strip() for each in element.iterfind("units/unit")]
    if not units or element.findtext("showunits", "").strip() == _NO_UNITS:
        return FileKey(FileKind.NUMBER, tuple(rows))
    if units[1:]:
        template = gettext_noop("In “%(name)s”, Shortmark converts other units to %(unit)s by its own rules.")
        contents.notes.append(say(template, name=name, unit=units[0]))
    is_graded = element.findtext("unitgradingtype", "").strip() in ("1", "2")
    penalty = as_number(element.findtext("unitpenalty", "")) if is_graded else None
    return FileKey(
        FileKind.NUMBER, tuple(rows), unit=units[0], credit_without_unit=1 - (penalty or Decimal(0))
    )
