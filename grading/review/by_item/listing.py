"""Which answers an item's page lists, and in what order."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from grading.marks.blindness import VisibleSuggestions
from grading.models import RubricItem, judged_ticks
from grading.models.suggestions import read_ticks
from grading.scoring.rubric.items import SuggestedTick, probable_fits


class Listing(TextChoices):
    OPEN = "open", _("Not decided yet")
    FITS = "fits", _("Marked answers that it may fit")
    ALL = "all", _("All answers")


class Candidate(NamedTuple):
    """As little of an answer as it takes to find its row, since a whole class is loaded."""

    pk: int
    text: str
    points: Decimal | None
    tick_set_id: int | None
    verdict: bool | None  # a person's
    suggested: SuggestedTick | None


def listed_for(item: RubricItem, visible: VisibleSuggestions, listing: Listing) -> list[list[Candidate]]:
    """The likeliest first. Answers with the same text, mark and verdict are one row."""
    rows = defaultdict(list)
    for one in _in_order(_candidates(item, visible), item, listing):
        rows[one.text, one.points, one.tick_set_id, one.verdict].append(one)
    return list(rows.values())


def verdicts_on(item: RubricItem) -> dict[int, bool]:
    """By answer, what people have decided about this item."""
    verdicts = {}
    for answer_id, ticks in judged_ticks(item.question_id).items():
        if item.pk in ticks.ticked or item.pk in ticks.unticked:
            verdicts[answer_id] = item.pk in ticks.ticked
    return verdicts


def _candidates(item: RubricItem, visible: VisibleSuggestions) -> list[Candidate]:
    """An answer in an open sample is left out, since it gets its mark there."""
    answers = item.question.answers.markable().exclude(pk__in=visible.sampled_ids).order_by("pk")
    fields = ["pk", "text", "mark__points", "mark__tick_set", "visible__ticks"]
    verdicts, candidates = verdicts_on(item), []
    for pk, text, points, tick_set_id, ticks in visible.join(answers).values_list(*fields):
        suggested = next((tick for tick in read_ticks(ticks) if tick.item == item.pk), None)
        candidates.append(Candidate(pk, text, points, tick_set_id, verdicts.get(pk), suggested))
    return candidates


def _in_order(candidates: list[Candidate], item: RubricItem, listing: Listing) -> list[Candidate]:
    listed = [one for one in candidates if listing == Listing.ALL or one.verdict is None]
    if listing != Listing.FITS:
        return sorted(listed, key=lambda one: -one.suggested.chance if one.suggested else 1)
    ticks = {}
    for one in listed:
        if one.points is not None and one.suggested:
            # A verdict on an equal answer does not put the item on this one's mark.
            ticks[one] = [one.suggested._replace(is_decided=False)]
    return probable_fits(item.pk, ticks)
