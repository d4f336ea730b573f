"""Markdown with code and mathematics, as HTML that is safe whatever was typed."""

from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from mdit_py_plugins.dollarmath import dollarmath_plugin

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


_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")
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
    attributes={"*": {"class", "dir"} | MATH_ATTRIBUTES, "a": {"href", "title"}, "ol": {"start"}},
    link_rel=None,
)


@lru_cache(maxsize=512)
def to_html(text: str) -> str:
    return _cleaner.clean(_parser.render(text))
