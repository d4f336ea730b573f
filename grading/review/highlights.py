"""An answer and a reference, with the key words that they share picked out."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from grading.scoring.stop_words import CONTRASTS, FUNCTION_WORDS, NEGATIONS
from grading.scoring.words import located_words, words

MOST_KEY_WORDS = 40  # a reference with more shares some with any answer, right or wrong
# The scorer needs these, but to a reader they say nothing of what an answer is about.
PLAIN_WORDS = {
    "en": "all also any both each either every however many more most much one only other some",
    "fr": "aussi autre chaque meme plus plusieurs quelque soit tout",
    "id": "beberapa hanya juga lain lebih satu semua setiap",
}


def highlighted(answer: str, reference: str, question: str, language: str) -> tuple[SafeString, SafeString]:
    shared = _key_words(reference, question, language) & set(words(answer, language))
    return _marked_up(answer, shared, language), _marked_up(reference, shared, language)


def _key_words(reference: str, question: str, language: str) -> set[str]:
    """What the reference says and the question does not. None where that would only be noise."""
    if language not in FUNCTION_WORDS:  # nothing tells its content words from the others
        return set()
    given = {*words(question, language), *CONTRASTS[language], *NEGATIONS[language]}
    given.update(PLAIN_WORDS[language].split())
    # A single character mostly numbers a list.
    found = {word for word in words(reference, language) if len(word) > 1} - given
    return found if len(found) <= MOST_KEY_WORDS else set()


def _marked_up(text: str, shared: set[str], language: str) -> SafeString:
    """Each word is marked once, so that repeating it does not look like knowing more."""
    pieces, done, left = [], 0, set(shared)
    for word, start, end in located_words(text, language):
        if word in left and start >= done:
            pieces.append(format_html("{}<mark>{}</mark>", text[done:start], text[start:end]))
            left.remove(word)
            done = end
    return mark_safe("".join([*pieces, escape(text[done:])]))
