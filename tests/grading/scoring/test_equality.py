import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.equality import equality_key
from grading.scoring.spelling import differences


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Unlimited number.", "  UNLIMITED\u00a0 NUMBER\n"),
        ("<head>", "<HEAD>"),
        ("No, only the top. It is a stack.", "no , only the top.  it is a stack!"),
        ("İzmir", "izmir"),
        ("\u2066Ni\u200dle\u2069", "Nile"),
        ("red,green", "red, green"),
        ("It is 1.5.", "it is 1.5"),
        ("l’oxygène !", "L'oxyge\u0300ne"),
        ("“A stack.”", "a stack"),
        ("Ｏ（ｎ）", "O(n)"),
        ("−5", "-5"),
        ("The pH falls…", "THE pH FALLS"),
        ("冰的密度小。", "冰的密度小"),
        ("Straße", "STRASSE"),
    ],
)
def test_retyped_answers_are_equal(one, other):
    assert equality_key(one) == equality_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("aa", "Aa"),
        ("Co", "CO"),
        ("AABB", "aabb"),
        ("It is CM7", "It is Cm7"),
        ("while n > 0;", "while n > 0:"),
        ("5,", "5"),
        ("After we ate, the dog barked.", "After we ate the dog, barked."),
        ("عَلِمَ", "عَلَّمَ"),
        ("می\u200cروم", "میروم"),
        ("1.5", "15"),
        ("1.5", "1,5"),
        (".5", "5"),
        ("-5", "5"),
        ("10²", "102"),
        ("a != b", "a = b"),
        ("!done", "done"),
        ("n!", "n"),
        ("5!", "5"),
        ("5 mW", "5 MW"),
        ("8 Mb", "8 MB"),
        ("3 Mm", "3 mm"),
        ("C++", "C"),
        ("<head>", "head"),
        (";", ":"),
        ("end it with ;", "end it with :"),
        ("cd ..", "cd"),
        ('print("x")', "print(x)"),
        ("où", "ou"),
        ("👍", "👎"),
    ],
)
def test_a_difference_that_may_carry_meaning_is_kept(one, other):
    assert equality_key(one) != equality_key(other)


def test_a_question_can_respect_case():
    assert equality_key("CO", case_sensitive=True) != equality_key("Co", case_sensitive=True)
    assert equality_key(" CO.", case_sensitive=True) == "CO"


@settings(derandomize=True, deadline=None)
@given(st.text('aB1 .,;!?"\n。'))
def test_only_a_blank_has_an_empty_key(text):
    assert bool(equality_key(text)) == bool(text.strip())
    assert equality_key(f" {text.replace(' ', '  ')}\t") == equality_key(text)


def test_the_differences_of_two_spellings_are_found_in_the_texts_as_typed():
    texts = "It’s  Polish, I think.", "It's polish I think."
    marked = [[text[a:b] for a, b in spans] for text, spans in zip(texts, differences(*texts), strict=True)]
    assert marked == [["Polish", ","], ["polish"]]
