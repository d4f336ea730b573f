"""LaTeX as MathML. The result may hold any attribute, so `markup` cleans it."""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

# A few nested definitions can expand without bound.
DEFINITION = re.compile(r"\\(def|(re)?new(command|environment)|DeclareMathOperator)")
# For each environment that the converter lacks, one that it has and that looks the same.
SUBSTITUTES = {
    "aligned": "align*",
    "alignat": "align*",
    "alignedat": "align*",
    "flalign": "align*",
    "eqnarray": "array",
    "gather": "displaylines",
    "gathered": "displaylines",
    "multline": "displaylines",
    "multlined": "displaylines",
    "dcases": "cases",
}
ENVIRONMENT = re.compile(rf"\\(begin|end)\{{({'|'.join(SUBSTITUTES)})\*?\}}(\[[tbc]\])?")
COLUMN_COUNT = re.compile(r"(\\begin\{align(?:ed)?at\*?\})\{\d+\}")

# The converter would print the "[2pt]" of "\\[2pt]".
LINE_SPACING = re.compile(r"(?<=\\\\)\[-?[\d.]+ ?(pt|em|ex|mm|cm|in)\]")


def _substitute(match: re.Match[str]) -> str:
    command = rf"\{match[1]}{{{SUBSTITUTES[match[2]]}}}"
    if match[1] == "end":
        return command
    # Without a group of columns, a first line that starts with "[" or "{c}" is read as one.
    return command + ("{rcl}" if match[2] == "eqnarray" else "{}")


def _has_stray_ampersand(math: Element) -> bool:
    """A typed \\& is a character reference by now, so this one belongs to columns that were not made."""
    return any(element.text == "&" for element in math.iter("mi"))


def _convert(latex: str, display: str) -> Element:
    latex = LINE_SPACING.sub("", latex)
    latex = COLUMN_COUNT.sub(r"\1", latex)
    latex = ENVIRONMENT.sub(_substitute, latex)
    math = convert_to_element(latex, display=display)
    # Browsers break lines only in a table, so lines outside any environment get one.
    if math.find("mrow/mspace[@linebreak='newline']") is not None:
        environment = "align*" if _has_stray_ampersand(math) else "displaylines"
        return convert_to_element(
            rf"\begin{{{environment}}}{{}}{latex}\end{{{environment}}}", display=display
        )
    return math


def to_mathml(latex: str, options: dict[str, Any]) -> str:
    """What cannot be converted is shown as it was typed."""
    as_typed = f"<code>{html.escape(latex)}</code>"
    if DEFINITION.search(latex):
        return as_typed
    try:
        math = _convert(latex, "block" if options["display_mode"] else "inline")
        if _has_stray_ampersand(math):
            return as_typed
        for element in math.iter():  # the converter writes symbols as character references
            element.text = html.unescape(element.text or "")
        return tostring(math, encoding="unicode", method="html")
    except Exception:  # the converter's errors share no base class
        return as_typed
