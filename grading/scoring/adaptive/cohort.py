"""A question's distinct texts, and the signals that come from seeing them together."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from grading.scoring.adaptive.asides import have_asides
from grading.scoring.adaptive.features import FeatureTable, text_digest
from grading.scoring.adaptive.orders import give_orders
from grading.scoring.adaptive.reader import best_credit, every_text
from grading.scoring.adaptive.signals import Signals
from grading.scoring.equality import equality_key, wording_key
from grading.scoring.exact import answer_keys
from grading.scoring.flags import ENTAILMENT_DOUBT
from grading.scoring.types import PastExample, QuestionInput
from grading.scoring.vectors import average, unit

SKETCH_WIDTH = 512

Columns = dict[str, np.ndarray]  # a value for each row, by the signal's name


class Cohort:
    """A row for each distinct reference, answer and past example. Neither marks nor order matter here."""

    def __init__(self, question: QuestionInput, features: Mapping[str, bytes]) -> None:
        self.answer_keys = answer_keys(question)
        reference_keys = [equality_key(each.text, question.case_sensitive) for each in question.references]
        texts = every_text(question)
        spelling = dict(sorted(zip([*reference_keys, *self.answer_keys], texts, strict=True), reverse=True))
        self.row = {key: row for row, key in enumerate(spelling)}
        self.answer_rows = np.array([self.row[key] for key in self.answer_keys], int)
        self.texts = list(spelling.values())  # of the rows, but for those that only past examples have
        stored = [features[text] for text in self.texts]
        self.past_rows = self.add_past(question.past, stored) if question.past else []
        self.row_wordings = [wording_key(key, question.case_sensitive) for key in self.row]
        self.features = FeatureTable(stored)
        self.wordings = sketches(self.features.grams)
        self.best_credit = best_credit(question)
        items = [item.text for item in question.rubric.items] if question.rubric else []
        self.instructors_texts = [question.text, *(each.text for each in question.references), *items]
        self.muted = question.muted_flags
        # Each distinct text has one voice, so that copying an answer does not make it look right.
        self.voices = np.array([key != "" for key in self.row], np.float32)

    def add_past(self, past: Sequence[PastExample], stored: list[bytes]) -> list[int]:
        """Each example's row: that of an equal text, or else a new one, whose features join `stored`."""
        rows = {text_digest(each): row for row, each in enumerate(stored)}
        for features in sorted(bytes(example.features) for example in past):
            if rows.setdefault(text_digest(features), len(stored)) == len(stored):
                self.row[f"past\n{len(stored)}"] = len(stored)  # no text's key has a line break
                stored.append(features)
        return [rows[text_digest(example.features)] for example in past]

    @cached_property
    def has_aside(self) -> np.ndarray:
        found = have_asides(self.texts, self.instructors_texts)
        return np.pad(found, (0, len(self.row) - len(found)))  # past examples have no text

    @cached_property
    def gives_order(self) -> np.ndarray:
        found = give_orders(self.texts, self.instructors_texts)
        return np.pad(found, (0, len(self.row) - len(found)))

    def own_signals(self) -> Columns:
        """What each text shows by itself, against the references."""
        if not self.best_credit:
            return {}
        doubted = [  # by the rules: the entailment model comes later, and moves no credit
            any(doubt[0] not in self.muted and doubt != ENTAILMENT_DOUBT for doubt in finding.doubts)
            for finding in self.features.findings
        ]
        signals = dict(zip(Signals._fields, self.features.signals.T, strict=True))
        return signals | {"sts": self.features.facts["sts"], "doubted": np.array(doubted, np.float32)}

    def class_signals(self, own: Columns, first: np.ndarray) -> Columns:
        """How each text stands among the others, given a first estimate of its credit."""
        voices, features = self.voices, self.features
        signals = {
            "class_gist": agreement(features.gists, voices),
            "class_terms": agreement(sketches(features.terms), voices),
            "class_wording": agreement(self.wordings, voices),
        }
        if not own:
            return signals
        lead, gist_lead, gram_lead = (
            x - average(x, voices) for x in (first, own["gist"], own["new_gram_recall"])
        )
        standing = lead / np.sqrt(average(lead**2, voices) + 1e-3)
        strong = voices * np.exp(1.5 * standing.clip(-2, 1.5))
        tokens, words = features.tokens, features.words
        expected = average(tokens.shares.T, strong)
        return signals | {
            "lead": lead,
            "gist_lead": gist_lead,
            "gram_lead": gram_lead,
            "strong_gist": agreement(features.gists, strong),
            # The parts of a reference that nobody gives are seldom what earns the mark.
            "common_tokens": average(tokens.shares, tokens.weights * average(tokens.shares.T, voices)),
            "common_words": average(words.shares, words.weights * average(words.shares.T, voices)),
            "expected_tokens": np.minimum(tokens.shares, expected)
            @ tokens.weights
            / (expected @ tokens.weights + 0.01),
        }


def agreement(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each unit row's weighted mean cosine to the others."""
    return (rows @ (weights @ rows) - weights) / (weights.sum() - weights + 0.01)


def sketches(hashes: Sequence[bytes]) -> np.ndarray:
    """Unit tf-idf vectors of sets of hashes, folded with random signs so that cosines are nearly kept."""
    flat = np.frombuffer(b"".join(hashes), "<u2")
    rarity = 1 + np.log((1 + len(hashes)) / (1 + np.bincount(flat).astype(np.float32)[flat]))
    starts = np.repeat(np.arange(len(hashes)) * SKETCH_WIDTH, [len(each) // 2 for each in hashes])
    folded = np.zeros(len(hashes) * SKETCH_WIDTH, np.float32)
    np.add.at(folded, starts + flat % SKETCH_WIDTH, np.where(flat >> 15, -rarity, rarity))
    return unit(folded.reshape(len(hashes), SKETCH_WIDTH))
