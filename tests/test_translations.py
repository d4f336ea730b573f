"""Every string has its French and Indonesian in the compiled catalogues. This needs no gettext tools."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[1]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
TEMPLATES = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
# Translated blocks, the page's width, and template syntax.
NOT_WORDS = (
    r"(?s){% blocktranslate.*?endblocktranslate %}|{% block width.*?endblock %}|{%.*?%}|{{.*?}}|{#.*?#}"
)
NAMES = {"Shortmark", "STS", "CSV", "xlsx", "Canvas", "Moodle", "Ctrl", "Tab"}


@cache
def marked_strings():
    sources = [
        path.read_text() for app in ("shortmark", "courses", "grading") for path in (ROOT / app).rglob("*.py")
    ]
    sources += [re.sub(r"(?m)^\s+", "", templatize(path.read_text())) for path in TEMPLATES]
    return {
        (context, message if isinstance(message, str) else message[0])
        for source in sources
        for _, message, _, context in extract("python", BytesIO(source.encode()), KEYWORDS)
    }


def catalogue(language, read, suffix):
    with (settings.LOCALE_PATHS[0] / language / "LC_MESSAGES" / f"django.{suffix}").open("rb") as file:
        messages = [each for each in read(file) if each.id and not each.fuzzy]
    as_tuple = lambda value: (value,) if isinstance(value, str) else tuple(value)  # noqa: E731
    as_text = lambda value: value.decode() if isinstance(value, bytes) else value  # noqa: E731
    return {(as_text(each.context), as_tuple(each.id)[0]): as_tuple(each.string) for each in messages}


def slots(text):
    return set(re.findall(r"%\((\w+)\)|(</?\w+)", text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_string_is_translated_and_compiled(language):
    compiled = catalogue(language, read_mo, "mo")
    assert marked_strings() == set(compiled)
    assert compiled == catalogue(language, read_po, "po")
    for (_, source), forms in compiled.items():
        assert all(form and slots(form) >= slots(source) for form in forms), source


def test_french_punctuation_cannot_wrap_to_a_line_of_its_own():
    texts = [text for forms in catalogue("fr", read_po, "po").values() for text in forms]
    assert not [text for text in texts if re.search(r" [»:;?!]|« ", text)]


@pytest.mark.parametrize(
    "path", [path for path in TEMPLATES if path.suffix == ".html"], ids=lambda path: path.name
)
def test_no_template_holds_unmarked_words(path):
    text = re.sub(NOT_WORDS, " ", path.read_text())
    spoken = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', text)
    text = re.sub(r'<(\w+) lang="en">.*?</\1>', " ", text)  # another program's labels
    shown = re.sub(r"(?s)<(code|pre)\b.*?</\1>|<.*?>|[\w-]+=\".*?\"|&\w+;", " ", text)
    assert set(re.findall(r"[A-Za-z]{3,}", " ".join([shown, *spoken]))) <= NAMES


@pytest.mark.parametrize(("language", "words"), [("fr", "Se connecter"), ("id", "Masuk")])
def test_the_browsers_language_is_followed(language, words, client, db):
    assert words in client.get("/", follow=True, headers={"Accept-Language": language}).text
