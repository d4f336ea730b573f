import pytest
from django.urls import reverse

from tests.courses.answering.tabs import change

LONG = "+".join(f"x_{{{n}}}" for n in range(40))


@pytest.fixture
def phone_showing(cast, page_of):
    def show(text):
        change(cast.question, text=text)
        page = page_of(cast.classmate, viewport={"width": 360, "height": 640})
        page.goto(reverse("answer_assignment", args=[cast.assignment.pk]))
        page.evaluate("document.fonts.ready.then(() => {})")
        return page

    return show


def test_a_root_sign_is_drawn_with_a_font_that_the_site_provides(phone_showing):
    page = phone_showing(r"What is $\sqrt{16}$?")
    fonts = page.evaluate("""document.fonts.load('1em "Served Math"').then((fonts) => fonts.length)""")
    assert fonts == 1
    assert "Served Math" in page.locator("math").evaluate("(math) => getComputedStyle(math).fontFamily")
    assert page.locator("mn").bounding_box()["x"] - page.locator("msqrt").bounding_box()["x"] > 8


def test_aligned_lines_meet_at_their_equals_signs(phone_showing):
    page = phone_showing(r"$$\begin{aligned} a+b+c &= d \\ e &= f+g+h \end{aligned}$$")
    first, second = (sign.bounding_box() for sign in page.locator("mo", has_text="=").all())
    assert first["x"] == pytest.approx(second["x"], abs=1)
    assert first["y"] < second["y"]
    letter = page.locator("mi", has_text="e").bounding_box()
    assert second["x"] - letter["x"] < 25


@pytest.mark.parametrize("frame", ["Add $%s$ up.", "$$%s$$", "- Add $$%s$$ up.", "a|b\n-|-\n1|$%s$"])
def test_a_long_formula_does_not_widen_a_phones_page(phone_showing, frame):
    page = phone_showing(frame % LONG)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("mi").first.bounding_box()["x"] > 0


def test_a_short_formula_has_no_scrollbar(phone_showing):
    page = phone_showing(r"$f$, $V$, $\sqrt{16}$, $x_1^2$, $\int_0^1 f$, $\vec{v}$, $f'$ and $$\frac{a}{f}$$")
    overflows = page.locator(".math").evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)")
    assert overflows == [0] * 8
