"""How each text compares with each item, in numbers that mean the same in every question."""

from collections.abc import Sequence

import numpy as np

from grading.scoring.rubric.items import ItemInput, Rubric
from grading.scoring.ticks.sentences import SentenceTable
from grading.scoring.vectors import average, dots, rarity, unit

HASHES = 1 << 16
HALF_A_CLASS = 4  # with this many other texts, a text's standing among them counts half

# How far the ticks may be expected to move an item's log-odds along each of its traits.
LEVEL, SLOPE, GIST, TOKENS, QUALITY = 1.4, 0.3, 1.7, 1.2, 1.0


class Matches:
    """`voices` is 1 for each text that counts as one of the class, and `credits` its whole-answer prior."""

    def __init__(
        self,
        rubric: Rubric[float],
        items: Sequence[bytes],
        texts: Sequence[bytes],
        voices: np.ndarray,
        credits: np.ndarray,
    ) -> None:
        answers, wanted = SentenceTable(texts), SentenceTable(items)
        self.rubric, self.answers, self.voices = rubric, answers, voices
        gists = answers.gists @ unit(np.add.reduceat(wanted.gists, starts_of(wanted.counts))).T
        grams, all_grams = gram_recalls(answers, wanted)
        coverage, self.token_weights = token_coverage(answers, wanted)
        tokens = coverage @ self.token_weights
        self.coverage = maxima(coverage, answers.counts)
        self.best = best_places(gists + grams + tokens, answers)  # texts × items: the supporting sentence

        self.signals = {
            "gist": maxima(gists, answers.counts),
            "tokens": maxima(tokens, answers.counts),
            "grams": maxima(grams, answers.counts),
            "all_tokens": self.coverage @ self.token_weights,
            "all_grams": all_grams,
        }
        self.signals |= {f"{name}_lead": self.standing(values) for name, values in self.signals.items()}
        self.quality = self.standing(credits[:, None].astype(np.float32))
        self.signals["answer_lead"] = self.quality * [item.points > 0 for item in rubric.items]
        self.signals["need"] = np.ones_like(self.quality) * [need(rubric, item) for item in rubric.items]

    def centred(self, values: np.ndarray) -> np.ndarray:
        return values - average(values.T, self.voices)

    def standing(self, values: np.ndarray) -> np.ndarray:
        """In spreads from the class's mean, and nearer to 0 in a small class."""
        lead, others = self.centred(values), max(0, self.voices.sum() - 2)
        return lead / (np.sqrt(average(lead.T**2, self.voices)) + 0.02) * (others / (others + HALF_A_CLASS))

    def traits(self, item: int, log_odds: np.ndarray) -> np.ndarray:
        """Texts × what the ticks of one item are learnt from. `log_odds` are the prior's."""
        weights = self.token_weights[:, item]
        tokens = self.centred(self.coverage[:, weights > 0]) * np.sqrt(weights[weights > 0])
        parts = [
            np.full_like(self.quality, LEVEL),
            SLOPE * self.centred(log_odds[:, None]),
            QUALITY * self.quality,
            GIST * unit(self.centred(self.answers.gists[self.best[:, item]])),
            TOKENS * tokens / np.sqrt(average(dots(tokens, tokens), self.voices) + 1e-3),
        ]
        return np.concatenate(parts, axis=1, dtype=np.float32)


def need(rubric: Rubric[float], item: ItemInput[float]) -> float:
    """The share of its kind that a perfect answer gives: a half for "any two of these four"."""
    if item.points <= 0:
        return 0
    offered = sum(each.points for each in rubric.items if each.group == item.group and each.points > 0)
    return min(1, rubric.caps.get(item.group, rubric.maximum) / offered)


def token_coverage(answers: SentenceTable, items: SentenceTable) -> tuple[np.ndarray, np.ndarray]:
    """Sentences × the items' tokens: the nearest token's cosine. And those tokens × items: their weights.

    A token's first and last use stand for all of them, so that each is compared with the items only once.
    """
    uses = np.bincount(answers.ids, minlength=items.ids.max() + 1)
    vocabulary, places = np.flatnonzero(uses), np.arange(len(answers.ids))
    firsts, lasts = np.full_like(uses, len(places)), np.zeros_like(uses)
    np.minimum.at(firsts, answers.ids, places)
    np.maximum.at(lasts, answers.ids, places)
    vectors = unit(answers.token_vectors(firsts[vocabulary]) + answers.token_vectors(lasts[vocabulary]))
    cosines = vectors @ items.token_vectors(np.arange(len(items.ids))).T
    rows = np.zeros_like(uses)
    rows[vocabulary] = np.arange(len(vocabulary))
    nearest = maxima(np.rint(cosines * 127).astype("i1")[rows[answers.ids]], answers.token_counts)

    owners = np.repeat(items.texts, items.token_counts)
    weights = rarity(items.ids) * inverse_frequency(uses[items.ids], answers)
    return nearest / np.float32(127), weights_by_item(items.ids, owners, weights)


def gram_recalls(answers: SentenceTable, items: SentenceTable) -> tuple[np.ndarray, np.ndarray]:
    """How much of each item's spelling each sentence has, and each whole text."""
    uses = np.bincount(answers.grams, minlength=HASHES)[items.grams]
    weights = inverse_frequency(uses, answers)
    by_item = weights_by_item(items.grams, np.repeat(items.texts, items.gram_counts), weights)
    wanted, places = np.unique(items.grams, return_inverse=True)
    by_gram = np.zeros((len(wanted), by_item.shape[1]), np.float32)
    np.add.at(by_gram, places, by_item)

    columns = np.full(HASHES, len(wanted), np.int32)  # one more column takes the grams of no item
    columns[wanted] = np.arange(len(wanted))
    has = np.zeros((len(answers.texts), len(wanted) + 1), bool)
    has[np.repeat(np.arange(len(has)), answers.gram_counts), columns[answers.grams]] = True
    return has[:, :-1] @ by_gram, maxima(has, answers.counts)[:, :-1] @ by_gram


def inverse_frequency(uses: np.ndarray, answers: SentenceTable) -> np.ndarray:
    return 1 + np.log((1 + len(answers.texts)) / (1 + uses))


def weights_by_item(pieces: np.ndarray, owners: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Pieces × items, each column adding up to 1. What other items say too tells little about this one."""
    _, which, repeats = np.unique(pieces, return_inverse=True, return_counts=True)
    table = np.zeros((len(pieces), owners[-1] + 1), np.float32)
    table[np.arange(len(pieces)), owners] = weights / repeats[which] ** 2
    return table / table.sum(axis=0)


def starts_of(counts: np.ndarray) -> np.ndarray:
    return counts.cumsum() - counts


def maxima(rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The greatest of each run of so many rows. It is `np.maximum.reduceat`, several times as fast."""
    longest_first = np.argsort(-counts, kind="stable")
    starts = starts_of(counts)[longest_first]
    greatest = rows[starts]
    for place, longer in enumerate(len(counts) - np.bincount(counts).cumsum()[1:-1], start=1):
        np.maximum(greatest[:longer], rows[starts[:longer] + place], out=greatest[:longer])
    return greatest[longest_first.argsort()]


def best_places(scores: np.ndarray, answers: SentenceTable) -> np.ndarray:
    """Which sentence of each text has the best score for each item."""
    is_best = scores == maxima(scores, answers.counts)[answers.texts]
    return maxima(is_best * np.arange(len(scores))[:, None], answers.counts)
