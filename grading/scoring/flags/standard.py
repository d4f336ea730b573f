"""A question and its references, read once, as the standard that each answer is held to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from grading.scoring.encoder.slices import slices
from grading.scoring.flags.formulas import plain_signs
from grading.scoring.flags.grammar import MUTUAL, SEQUENCE, UNITS, WordRole
from grading.scoring.flags.lexicon import Word, read_words, spelling
from grading.scoring.flags.opposites import OPPOSED_PREFIXES, PREFIXES
from grading.scoring.flags.parsed_text import ParsedText, Term
from grading.scoring.stop_words import FUNCTION_WORDS
from grading.scoring.types import Flag, ReferenceInput
from grading.scoring.words import lemma

Doubt = tuple[Flag, str]  # a flag, and the words that raised it

SHORTEST_ROOT = 4  # letters
MOST_CHARACTERS = 30_000  # no further reference is parsed after so many, since each slice parses them again
CLOSE = 0.7  # an overlap, which is the share of their terms that two texts have in common
ONE_POINT = 16  # terms; a longer answer makes several points, and no rule can tell which one counts


class Standard:
    def __init__(self, question: str, references: Sequence[ReferenceInput], language: str) -> None:
        self.language = language
        self._spellings: dict[str, Word] = {}
        self._roots: dict[str, dict[str, Word]] = defaultdict(dict)  # and then by prefix
        self._resolved: dict[Word, Word] = {}
        credited = [reference.text for reference in references if reference.credit > 0]
        credited = next(slices(credited, len, MOST_CHARACTERS), [])
        for text in [*credited, question]:
            self._learn(plain_signs(text))
        self.question = self.parse(question)
        self.references = [parsed for parsed in map(self.parse, credited) if parsed.words]
        self.vocabulary = {key for reference in self.references for key in reference.keys}
        self.known = self.vocabulary | self.question.vocabulary
        # For each key and sign that a reference uses, the keys that stand near it there.
        self.contexts: dict[tuple[str, int], set[str]] = defaultdict(set)
        for reference in self.references:
            for index, term in enumerate(reference.terms):
                self.contexts[term.key, term.sign] |= reference.neighbours(index)
        self.mutual = _keys(MUTUAL, language)
        self.asks_for_order = not self.question.claims.keys().isdisjoint(_keys(SEQUENCE, language))

    def parse(self, text: str) -> ParsedText:
        """A text, with its misspellings and prefixed opposites under the keys of the standard's words."""
        text, resolved = plain_signs(text), self._resolved
        words = [resolved.get(word) or self._resolve(word) for word in read_words(text, self.language)]
        return ParsedText(text, words)

    def prefixed(self, terms: Iterable[Term]) -> set[str]:
        """The new terms whose prefix may make them the opposite of another answer's: "unstable"."""
        new = (term for term in terms if term.key not in self.known and term.key[0] != "±")
        return {
            term.key for term in new if any(prefix for prefix, _ in _splits(term.word.text, self.language))
        }

    def _learn(self, text: str) -> None:
        for word in read_words(text, self.language):
            if word.role is WordRole.TERM and spelling(word.text) not in self._spellings:
                meant = self._opposite(word) or word
                for form in (word.text, lemma(word.text.casefold(), self.language)):
                    self._spellings.setdefault(spelling(form), meant)
                for prefix, root in _splits(word.text, self.language):
                    self._roots[root].setdefault(prefix, meant)

    def _opposite(self, word: Word) -> Word | None:
        """The word as the reverse of one of the standard's, if their prefixes make it so."""
        for prefix, root in _splits(word.text, self.language):
            for other_prefix, other in self._roots[root].items() if root in self._roots else ():
                if frozenset([prefix, other_prefix]) in OPPOSED_PREFIXES and other.key != word.key:
                    return word._replace(key=other.key, sign=-other.sign)
        return None

    def _resolve(self, word: Word) -> Word:
        found = word
        if word.role is WordRole.TERM and word.key not in UNITS:
            meant = self._spellings.get(spelling(word.text)) or self._opposite(word) or self._corrected(word)
            if meant and meant is not word:
                found = Word(meant.role, meant.key, word.text, meant.sign)
        self._resolved[word] = found
        return found

    def _corrected(self, word: Word) -> Word | None:
        """The standard's word that this one misspells."""
        if not _may_be_misspelt(word.text, self.language):
            return None
        text = spelling(word.text)
        slips = 1 if len(text) < 8 else 2
        match = extractOne(text, self._spellings.keys(), scorer=OSA.distance, score_cutoff=slips)
        if not match or len(match[0]) < 4 or (match[0][0] != text[0] and len(text) < 6):
            return None
        return self._spellings[match[0]]


@lru_cache(maxsize=1 << 15)
def _splits(text: str, language: str) -> tuple[tuple[str, str], ...]:
    """Each way to read a word as a prefix, which may be empty, and a root."""
    return tuple(
        (prefix, spelling(form.removeprefix(prefix)))
        for form in dict.fromkeys([text.casefold().replace("é", "e"), lemma(text.casefold(), language)])
        for prefix in PREFIXES
        if form.startswith(prefix) and len(form) - len(prefix) >= SHORTEST_ROOT
    )


@lru_cache
def _keys(text: str, language: str) -> frozenset[tuple[str, int]]:
    return frozenset(
        (word.key, word.sign) for word in read_words(text, language) if word.role is not WordRole.STOP
    )


@lru_cache(maxsize=1 << 15)
def _may_be_misspelt(text: str, language: str) -> bool:
    """A word of the dictionary is what was meant: "alkene" is no slip for "alkane"."""
    if len(text) < 3 or not text.isalpha():
        return False
    if language not in FUNCTION_WORDS:
        return True
    import simplemma

    return not simplemma.is_known(text, language)


class TextPair:
    """An answer beside the reference that it is most like."""

    def __init__(self, answer: ParsedText, standard: Standard) -> None:
        def likeness(reference: ParsedText) -> tuple[float, int]:
            size = len(reference.vocabulary) + len(answer.vocabulary)
            shared = len(reference.vocabulary & answer.vocabulary)
            return shared / (size or 1), len(reference.claims.keys() & answer.claims.keys())

        self.answer, self.standard = answer, standard
        self.reference = max(standard.references, key=likeness)
        vocabulary = self.reference.vocabulary
        self.shared = answer.vocabulary & vocabulary
        # What the reference adds to the question, or all of it if it chooses among the question's words.
        self.wanted = vocabulary - standard.question.vocabulary or vocabulary
        size = len(answer.vocabulary) + len(vocabulary)
        self.overlap = 2 * len(self.shared) / size if size else 0
        self.is_copy = size - 2 * len(self.shared) <= len(vocabulary) / 3
        self.is_short = len(answer.terms) <= ONE_POINT
