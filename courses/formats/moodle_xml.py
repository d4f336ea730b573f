"""Moodle's XML question bank."""

import re
from decimal import Decimal
from xml.etree.ElementTree import Element

from .cells import FileReference, as_number, as_points
from .contents import Contents, FileQuestion, Layout
from .markup import OTHER_TYPE, html_text, proposal
from .messages import gettext_noop, say


def read_moodle_xml(quiz: Element) -> Contents:
    contents = Contents(Layout.MOODLE_XML)
    for element in quiz.iterfind("question"):
        kind, text = element.get("type", ""), _text(element.find("questiontext"))
        name = element.findtext("name/text") or text
        if kind == "category":
            continue
        if kind not in ("essay", "shortanswer"):
            contents.skipped.append(say(OTHER_TYPE, name=name, type=kind))
            continue
        question = FileQuestion(text or name, as_points(element.findtext("defaultgrade", "")))
        question.case_sensitive = element.findtext("usecase", "").strip() == "1"
        if kind == "shortanswer":
            question.references = _references(element, name, contents)
        else:
            question.marking_notes = _text(element.find("graderinfo")) or _text(
                element.find("generalfeedback")
            )
            question.proposal = proposal(question.marking_notes)
        contents.questions.append(question)
    return contents


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    text = element.findtext("text", "")
    return text.strip() if element.get("format") in ("plain_text", "markdown") else html_text(text)


def _references(question: Element, name: str, contents: Contents) -> list[FileReference]:
    references: dict[str, FileReference] = {}
    for answer in question.iterfind("answer"):
        pattern = answer.findtext("text", "")
        parts = re.split(r"(?<!\\)\*", pattern)
        text = " ".join(" ".join(parts).replace("\\*", "*").split())
        if not text:
            continue  # the catch-all
        if len(parts) > 1:
            contents.notes.append(
                say(
                    gettext_noop(
                        "In “%(name)s”, the pattern “%(pattern)s” becomes the reference “%(text)s”."
                    ),
                    name=name,
                    pattern=pattern,
                    text=text,
                )
            )
        percent = as_number(answer.get("fraction", "")) or Decimal(0)
        credit = min(max(percent / 100, Decimal(0)), Decimal(1))
        references.setdefault(text, FileReference(text, credit))  # in Moodle the first match wins
    return list(references.values())
