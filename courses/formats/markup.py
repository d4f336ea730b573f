"""The text in an LMS's HTML, and the reference answer in its marking notes."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from .messages import FormatError, Message, gettext_noop, say

OTHER_TYPE = gettext_noop("“%(name)s” is of the type %(type)s, which Shortmark does not have.")

_BLOCKS = {"p", "div", "br", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_BEFORE = {"li": "- ", "sup": "^", "td": " ", "th": " "}
# The parser asserts on a section that it does not know, and reads to the end from each tag left open.
NO_TAG = re.compile(r'<(?=!\[|/?[a-zA-Z](?!(?:="[^"]{0,300}+"|[^<>])*+>))')
_INSTRUCTION = re.compile(
    r"\b(marks?|credit|award|deduct|rubric|barème)\b|\b(\d|full|half|no|one|two) (points?|pts?|poin)\b", re.I
)
_MEDIA = re.compile(r"<(audio|video|iframe|object|embed|svg|math)\b|<a [^<>]{0,300}href=.[@$%]", re.I)
_LABEL = re.compile(r"^(model|sample|expected|correct|reference|suggested)? ?(answer|solution) ?:\s*", re.I)


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.inside = ""  # an element whose text is not laid out as prose

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("pre", "script", "style"):
            self.inside = tag
        self._end_line(tag)
        self.parts.append(f"[{dict(attrs).get('alt') or 'image'}]" if tag == "img" else _BEFORE.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        if tag == self.inside:
            self.inside = ""
        self._end_line(tag)

    def handle_data(self, data: str) -> None:
        if self.inside == "pre":
            self.parts.append(data.replace(" ", "\xa0"))
        elif not self.inside:
            self.parts.append(re.sub(r"\s+", " ", data))

    def _end_line(self, tag: str) -> None:
        if tag in _BLOCKS and self.parts[-1:] != [_BEFORE["li"]]:
            self.parts.append("\n")


def html_text(html: str) -> str:
    parser = _Text()
    parser.feed(NO_TAG.sub("&lt;", html))
    parser.close()
    lines = (re.sub(" +", " ", line).strip(" ") for line in "".join(parser.parts).split("\n"))
    return "\n".join(filter(None, lines)).replace("\xa0", " ")


def proposal(notes: str) -> str:
    """Marking notes without the lines that say how to mark."""
    lines = [_LABEL.sub("", line) for line in notes.splitlines()]
    return "\n".join([line for line in lines if not _INSTRUCTION.search(line)] or lines).strip()


def about_losses(name: str, html: str, has_feedback: bool) -> list[Message]:
    """What a question that is imported leaves behind."""
    messages = []
    if _MEDIA.search(html):
        template = gettext_noop("In “%(name)s”, a sound, video, drawing, formula or linked file is left out.")
        messages.append(say(template, name=name))
    if has_feedback:
        messages.append(
            say(gettext_noop("In “%(name)s”, the feedback on each answer is left out."), name=name)
        )
    return messages


def parse_xml(data: bytes) -> Element:
    """The root element, with namespaces taken off the tags."""
    try:
        root = fromstring(data.lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise FormatError(gettext_noop("The XML cannot be read: %(cause)s."), cause=error) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
