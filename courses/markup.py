"""Markdown with code and mathematics, as HTML that is safe whatever was typed."""

import html
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATH_TAGS = re.compile(
    "math|m(enclose|frac|i|n|o|over|padded|phantom|root|row|space|sqrt|style|sub|subsup|sup"
    "|table|td|text|tr|under|underover)"
)
MATH_ATTRIBUTES = re.compile(
    "accent|columnalign|depth|display|displaystyle|fence|form|height|largeop|linethickness|[lr]space"
    "|mathvariant|m(ax|in)size|movablelimits|notation|scriptlevel|stretchy|voffset|width"
)
# A few nested definitions can expand without bound.
DEFINITION = re.compile(r"\\(def|(re)?new(command|environment)|DeclareMathOperator)")


def _serialise(element: Element) -> str:
    """The converter's own serialiser lets markup through, and it writes symbols as character references."""
    tag = element.tag if MATH_TAGS.fullmatch(element.tag) else "mrow"
    attributes = "".join(
        f' {name}="{html.escape(value)}"'
        for name, value in element.items()
        if MATH_ATTRIBUTES.fullmatch(name)
    )
    text = html.escape(html.unescape(element.text or ""))
    return f"<{tag}{attributes}>{text}{''.join(map(_serialise, element))}</{tag}>"


def _mathml(latex: str, options: dict[str, Any]) -> str:
    """What cannot be converted is shown as it was typed."""
    as_typed = f"<code>{html.escape(latex)}</code>"
    if DEFINITION.search(latex):
        return as_typed
    try:
        return _serialise(convert_to_element(latex, display="block" if options["display_mode"] else "inline"))
    except Exception:  # the converter's errors share no base class
        return as_typed


def _fit_the_page(state: StateCore) -> None:
    """Headings rank below the page's own, blocks run their script's way, and the CSP allows no style."""
    for token in state.tokens:
        token.attrs.pop("style", None)
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
        if token.level == 0 and token.nesting == 1:
            token.attrSet("dir", "auto")


_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")
# With these options "$5 and $10" stays money.
_parser.use(
    dollarmath_plugin,
    renderer=_mathml,
    allow_labels=False,
    allow_space=False,
    allow_digits=False,
    double_inline=True,
)
_parser.core.ruler.push("fit_the_page", _fit_the_page)


@lru_cache(maxsize=512)
def to_html(text: str) -> str:
    return _parser.render(text)
