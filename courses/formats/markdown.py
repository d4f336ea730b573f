"""An LMS's text or HTML, as Markdown that shows what was written."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html.parser import HTMLParser

from .markup import NO_TAG

MAX_DEPTH = 50  # a tag that is nested deeper gives only its text
_VOID = {"br", "hr", "img", "embed", "source", "track", "col", "input", "wbr", "meta", "link"}
_BLOCKS = {"p", "div", "blockquote", "hr", "table", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"}
_ENDED_BY = {"li": ("li",), "p": ("p",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}
_EMPHASIS = {"strong": "**", "b": "**", "em": "*", "i": "*"}
_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))),
    "sub": (r"\_", dict(zip("0123456789+-−=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ", strict=True))),
}
_SPECIAL = re.compile(r"[\\`*\[\]$|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w{1,40};)|<(?=[^\s<>]{0,300}[:@])")
_BLOCK_START = re.compile(r"^( *\d{1,9}(?=[.)](?: |$))| *(?=[#>~=]|[-+](?:[ -]|$)))", re.MULTILINE)
_MATHS = re.compile(r"\\\((.{1,1000}?)\\\)|\\\[(.{1,1000}?)\\\]|\$\$(.{1,1000}?)\$\$")

Image = Callable[[str, str], str]  # from an address and a description, to Markdown


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def from_text(text: str) -> str:
    """Formulas in the marks that Moodle and Canvas use stay formulas."""
    parts, at = [], 0
    for match in _MATHS.finditer(text):
        formula = f"${match[1].strip()}$" if match[1] else f"$${(match[2] or match[3]).strip()}$$"
        parts += [escaped(text[at : match.start()]), formula]
        at = match.end()
    return _BLOCK_START.sub(r"\1\\", "".join([*parts, escaped(text[at:])]))


@dataclass
class _Node:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["_Node | str"] = field(default_factory=list)

    @property
    def text(self) -> str:
        parts = (child if isinstance(child, str) else child.text for child in self.children)
        return "\n" if self.tag == "br" else "".join(parts)

    def find(self, *tags: str) -> list["_Node"]:
        found = []
        for child in self.children:
            if isinstance(child, _Node):
                found += [child] if child.tag in tags else child.find(*tags)
        return found


class _Tree(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Node("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open[-1].tag in _ENDED_BY.get(tag, ()):
            self.open.pop()
        node = _Node(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(node)
        if tag not in _VOID and len(self.open) < MAX_DEPTH:
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        while any(node.tag == tag for node in self.open) and self.open.pop().tag != tag:
            pass

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def from_html(html: str, image: Image, language: str = "en") -> str:
    tree = _Tree()
    tree.feed(NO_TAG.sub("&lt;", html))
    tree.close()
    return _Writer(image, language).inside(tree.open[0]).strip()


@dataclass
class _Writer:
    image: Image
    language: str

    def inside(self, node: _Node) -> str:
        parts = [""]
        for child in self._in_language(node.children):
            text = from_text(re.sub(r"\s+", " ", child)) if isinstance(child, str) else self._element(child)
            if parts[-1].endswith("\n") and isinstance(child, str):
                text = text.lstrip(" ")
            if parts[-1].endswith("*") and text.startswith("*"):  # two runs of stars would be read as one
                text = text.strip("*") if not text.endswith(r"\*") else text
            if parts[-1].endswith("\n\n"):
                text = text.lstrip("\n")
            if parts[-1].endswith("!") and text.startswith("["):
                parts.append(" ")
            if text:
                parts.append(text)
        return "".join(parts)

    def _in_language(self, children: list[_Node | str]) -> list[_Node | str]:
        """Of Moodle's translations of one text, the course's, or else the first."""
        languages = [_language_of(child) for child in children]
        wanted = self.language if self.language in languages else next(filter(None, languages), "")
        return [child for child, its in zip(children, languages, strict=True) if its in ("", wanted)]

    def _element(self, node: _Node) -> str:
        tag, attributes = node.tag, node.attributes
        if tag in ("script", "style"):
            return ""
        if tag == "br":
            return "\n"
        if tag == "img" and (formula := attributes.get("data-equation-content", "").strip()):
            return f"${formula}$"
        if tag == "img":
            return self.image(attributes.get("src", "").strip(), attributes.get("alt", ""))
        if tag in ("pre", "code"):
            return _code(node.text.replace("\xa0", " "), is_block=tag == "pre")
        if tag in ("ul", "ol") and node.find("li"):
            return f"\n\n{self._list(node)}\n\n"
        if tag == "table" and node.find("td", "th"):
            return f"\n\n{self._table(node)}\n\n"
        if tag in _SCRIPTS and node.text.strip() and set(node.text.strip()) <= _SCRIPTS[tag][1].keys():
            return "".join(_SCRIPTS[tag][1][character] for character in node.text.strip())
        text = self.inside(node)
        words = text.strip()
        if tag in _BLOCKS:
            return f"\n\n{words}\n\n"
        if tag in _SCRIPTS and words:
            return _SCRIPTS[tag][0] + (words if len(words) == 1 else f"({words})")
        if tag in _EMPHASIS and words[:1].isalnum() and words[-1].isalnum() and not {"\n", "*"} & set(words):
            return text.replace(words, _EMPHASIS[tag] + words + _EMPHASIS[tag], 1)
        if tag == "a" and re.fullmatch(r"https?://[^\s<>\\]+", address := attributes.get("href", "")):
            return f"[{words}](<{address}>)" if words and "\n" not in words else text
        return text

    def _list(self, node: _Node) -> str:
        start, lines = node.attributes.get("start", ""), []
        for number, item in enumerate(node.find("li"), int(start[:6]) if start.isdecimal() else 1):
            marker = f"{number}. " if node.tag == "ol" else "- "
            lines.append(marker + self.inside(item).strip().replace("\n", "\n" + " " * len(marker)))
        return "\n".join(lines)

    def _table(self, node: _Node) -> str:
        rows = [
            [" ".join(self.inside(cell).split()) for cell in row.find("td", "th")]
            for row in node.find("tr") or [node]
        ]
        width = max(map(len, rows))
        rows[:1] = rows[0] + [""] * (width - len(rows[0])), ["---"] * width
        captions = [self.inside(caption).strip() + "\n" for caption in node.find("caption")]
        return "\n".join([*captions, *(f"| {' | '.join(row)} |" for row in rows)])


def _language_of(child: _Node | str) -> str:
    if isinstance(child, str) or child.attributes.get("class") != "multilang":
        return ""
    return re.split("[-_]", child.attributes.get("lang", ""))[0]


def _code(text: str, is_block: bool) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    if is_block:
        fence = "`" * max(3, longest + 1)
        return "\n\n" + "\n".join([fence, text.strip("\n"), fence]) + "\n\n"
    fence, space = "`" * (longest + 1), " " * bool(longest)
    return fence + space + " ".join(text.split()) + space + fence if text.strip() else text
