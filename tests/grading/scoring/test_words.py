import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.words import LONGEST_WORD, located_words, paper_words, words


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The dogs aren't running", "dog not run"),
        ("en", "It's 1.5 m, or -3 s if x != y", "1.5 m -3 s x != y"),
        ("en", "well-known <head> and/or CO₂", "well know head co2"),
        ("en", "A.", "a"),
        ("en", f"<x{'1' * 60}!", f"< x{'1' * 39}"),
        ("fr", "Le fer n’a pas réagi avec l'oxygène", "fer pas reagir oxygene"),
        ("id", "Harga yang tidak dimakan", "harga tidak makan"),
        ("de", "Das Eis schwimmt", "das eis schwimmt"),
        ("hi", "बर्फ पानी", "बर्फ पानी"),
        ("zh", "冰比水轻。", "冰 比 水 轻"),
        ("th", "ลอย", "ลอ อย"),
        ("en", "👍!", "👍"),
    ],
)
def test_words_keep_what_carries_meaning(language, text, expected):
    assert words(text, language) == tuple(expected.split())


def test_the_papers_cleaning_drops_numbers_symbols_and_negations():
    assert paper_words("It isn't safe, not above 3 + 4 volts", "en") == ("safe", "volt")


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("an't’l<>-1. 冰ลอ"), st.sampled_from(["en", "fr", "xx"]))
def test_every_word_has_its_place_in_the_text(text, language):
    located = located_words(text, language)
    assert tuple(token.text for token in located) == words(text, language)
    assert all(0 <= start < end <= len(text) for _, start, end in located)
    assert all(0 < len(word) <= LONGEST_WORD for word, _, _ in located)
