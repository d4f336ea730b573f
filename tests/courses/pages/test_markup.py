import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.pages.markup import MATH_ATTRIBUTES, MATH_TAGS, to_html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("What goes in <head>?", "What goes in &lt;head&gt;?"),
        ("`a < b`", "<code>a &lt; b</code>"),
        ("```c\nint $x$;\n```", "int $x$;"),
        ("Is $x^2$ even?", "<msup><mi>x</mi><mn>2</mn></msup>"),
        (r"$\alpha < 1$", "<mi>α</mi><mo>&lt;</mo>"),
        (r"$$\frac{a}{b}$$", '<math display="block"><mrow><mfrac>'),
        ("It costs $5 or $10.", "It costs $5 or $10."),
        ("$x^$", "<code>x^</code>"),
        (r"$\def\a{\a\a}\a$", r"<code>\def\a{\a\a}\a</code>"),
        ("$" + "{" * 4000 + "$", "<code>{{{"),
        (r"$\text{<b>x</b>}$", "<mtext>&lt;b&gt;x&lt;/b&gt;</mtext>"),
        (r"$\href{https://example.org}{x}$", "<mrow><mrow><mi>x</mi>"),
        ("[a](ms-msdt:x)", "<a>a</a>"),
        ("3. c", 'start="3"'),
        ("# Part one", '<h3 dir="auto">Part one</h3>'),
        ("- لماذا؟", '<ul dir="auto">'),
        ("a|b\n-:|-\n1|2", "<td>1</td>"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_typed_is_shown(text, html):
    assert html in to_html(text)


def rows_of(latex):
    rows = BeautifulSoup(to_html(f"$${latex}$$"), "html.parser").find_all("mtr")
    return [[cell.text for cell in row.find_all("mtd")] for row in rows]


@pytest.mark.parametrize(
    "frame",
    [
        r"\begin{aligned}%s\end{aligned}",
        r"\begin{aligned}[t]%s\end{aligned}",
        r"\begin{alignat*}{1}%s\end{alignat*}",
        r"\begin{alignedat}{1}%s\end{alignedat}",
        r"\begin{flalign}%s\end{flalign}",
        r"\begin{eqnarray*}%s\end{eqnarray*}",
        r"\begin{dcases}%s\end{dcases}",
        r"\begin{equation}\begin{aligned}%s\end{aligned}\end{equation}",
        "%s",
    ],
)
def test_aligned_lines_become_rows_and_columns(frame):
    assert rows_of(frame % r"[a] &= b \\[2pt] &= c \& d") == [["[a]", "=b"], ["", "=c&d"]]


@pytest.mark.parametrize(
    "frame", [r"\begin{gather*}%s\end{gather*}", r"\begin{multline}%s\end{multline}", "%s"]
)
def test_gathered_lines_become_rows(frame):
    assert rows_of(frame % r"{2}a \\ b") == [["2a"], ["b"]]


def test_columns_that_cannot_be_made_are_shown_as_typed():
    assert r"<code>\begin{other}a &amp; b" in to_html(r"$$\begin{other}a & b\end{other}$$")


PIECES = [
    *"${}[]()\"'<>&\\`*#|!\n ",
    *[
        "$$",
        "<script>",
        "<img src=x onerror=alert(1)>",
        "&#x3C;b&#x3E;",
        "javascript:alert(1)",
        "</math>",
        "x",
    ],
    *[r"\text{", r"\href{", r"\style{", r"\class{", r"\color{", r"\unicode{", r"\hspace{", r"\operatorname{"],
]
PROSE = {"p", "br", "hr", "em", "strong", "code", "pre", "a", "h3", "ul", "li", "blockquote", "span", "div"}


@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from(["%s", "$%s}$", "[a](%s)"])
)
@settings(derandomize=True, max_examples=300, deadline=None)
def test_no_text_becomes_active_markup(text, frame):
    for tag in BeautifulSoup(to_html(frame % text), "html.parser").find_all():
        assert tag.name in PROSE or tag.name in MATH_TAGS
        assert all(name in ("class", "dir", "href", "title") or name in MATH_ATTRIBUTES for name in tag.attrs)
        assert not tag.get("href", "").startswith("javascript:")
