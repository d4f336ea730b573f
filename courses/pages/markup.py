"""Markdown with code, mathematics and figures, as HTML that is safe whatever was typed."""

from collections.abc import Sequence
from functools import lru_cache

import nh3
from django.urls import reverse
from django.utils.html import format_html
from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from courses.models.figures import ADDRESS
from courses.pages.maths import to_mathml

MATH_TAGS = {
    "math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow", "mspace",
    "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr", "munder", "munderover",
}  # fmt: skip
MATH_ATTRIBUTES = {
    "accent", "columnalign", "depth", "display", "displaystyle", "fence", "form", "height", "largeop",
    "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "notation", "rspace",
    "scriptlevel", "stretchy", "voffset", "width",
}  # fmt: skip


def _fit_the_page(state: StateCore) -> None:
    """Headings rank below the page's own, and blocks run their script's way."""
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
        if token.level == 0 and token.nesting == 1:
            token.attrSet("dir", "auto")


def _render_image(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    """Only a figure is shown. Any other image is a link: loading it would tell its site who is reading."""
    address, description = str(tokens[at].attrGet("src")), unescapeAll(tokens[at].content)
    if figure := ADDRESS.fullmatch(address):
        return format_html('<img src="{}" alt="{}">', reverse("figure", args=[figure[1]]), description)
    return format_html('<a href="{}">{}</a>', address, description or address)


_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
_parser.add_render_rule("image", _render_image)
# With these options "$5 and $10" stays money.
_parser.use(
    dollarmath_plugin,
    renderer=to_mathml,
    allow_labels=False,
    allow_space=False,
    allow_digits=False,
    double_inline=True,
)
_parser.core.ruler.push("fit_the_page", _fit_the_page)
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | MATH_TAGS,
    attributes={
        "*": {"class", "dir"} | MATH_ATTRIBUTES,
        "a": {"href", "title"},
        "ol": {"start"},
        "img": {"src", "alt"},
    },
    link_rel=None,
)


@lru_cache(maxsize=512)
def to_html(text: str) -> str:
    return _cleaner.clean(_parser.render(text))


@lru_cache(maxsize=2048)
def to_inline_html(text: str) -> str:
    """For an option, where ">5" or "1. x" starts no block."""
    return _cleaner.clean(_parser.renderInline(text))
