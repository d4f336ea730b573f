"""A marker who uses the review pages through the test client, and suggestions made without a worker."""

import re
from decimal import Decimal
from hashlib import md5
from html import unescape

from django.urls import reverse

from courses.models import Answer
from courses.points import round_points
from grading.models import Mark, Suggestion
from grading.models.suggestions import write_ticks
from grading.scoring.equality import equality_key
from grading.scoring.rubric.items import SuggestedTick
from tests.cast import add_answers


def suggestion_for(answer, credit, **fields):
    def on_a_step(credit):
        if credit is None:
            return None
        full = answer.question.points
        exact = full * Decimal(f"{credit:.6f}")
        stepped = min(round_points(exact, answer.question.step_size), full)
        return float(min(full, stepped, key=lambda points: abs(points - exact)) / full)

    risk = fields.get("risk", None if credit is None else 0.1)
    defaults = {
        "mark": on_a_step(credit),
        "unaided_mark": on_a_step(fields.get("unaided_credit", credit)),
        "risk": risk,
        "unaided_risk": risk,
        "revision": answer.question.revision,
        "key": md5(equality_key(answer.text).encode()).hexdigest(),
        "method": "adaptive",
        "unaided_credit": credit,
        "sts": 0.61,
    }
    if credit is not None:
        defaults |= {"low": max(credit - 0.2, 0), "high": min(credit + 0.2, 1)}
    return Suggestion(answer=answer, credit=credit, **defaults | fields)


def suggested_ticks(chances, span=(0, 3)):
    """For a suggestion's `ticks`, from the chance of each item."""
    return write_ticks(
        SuggestedTick(item.pk, chance > 0.5, chance, *span, False) for item, chance in chances.items()
    )


def add_suggestion(answer, credit, **fields):
    suggestion_for(answer, credit, **fields).save()


def add_scored(question, *texts, credit=0.8, **fields):
    """Answers with suggestions, to be reviewed in this order."""
    answers = add_answers(question, texts)
    Suggestion.objects.bulk_create(
        suggestion_for(answer, credit, **{"priority": 1 / (rank + 1)} | fields)
        for rank, answer in enumerate(answers, 1)
    )
    return answers


def points_of(*answers):
    marks = dict(Mark.objects.values_list("answer", "points"))
    return [marks.get(answer.pk) for answer in answers]


class Marker:
    def __init__(self, client, question):
        self.client, self.question, self.query = client, question, ""

    def open(self, answer=None):
        """Go to an answer, or to the head of the queue."""
        url = reverse("answer", args=[answer.pk]) if answer else reverse("review", args=[self.question.pk])
        return self._show(self.client.get(url))

    def open_assignment(self):
        return self.visit(reverse("review_assignment", args=[self.question.assignment_id]))

    def visit(self, url):
        return self._show(self.client.get(url))

    def back(self):
        return self.visit(unescape(re.search(r'href="([^"]*)" data-key="b"', self.text)[1]))

    def press(self, **fields):
        """Send the mark form as the page filled it in, with these changes."""
        ticked = {
            name: re.findall(rf'name="{name}" value="(\d+)" checked', self.text)
            for name in ("members", "saved")
        }
        data = {"seen": re.search(r'name="seen" value="(.*?)"', self.text)[1], "with_equals": "on", **ticked}
        return self.post("answer", self.answer, **data | fields)

    def accept(self, **fields):
        return self.press(accept="on", **fields)

    def skip(self):
        return self.post("skip_answer", self.answer)

    def undo(self):
        return self.post(
            "undo_mark", self.question, decision=re.search(r'"decision" value="(.*?)"', self.text)[1]
        )

    def post(self, route, subject, **data):
        url = reverse(route, args=[subject.pk]) + self.query
        return self._show(self.client.post(url, data, follow=True))

    def _show(self, response):
        self.status, self.text = response.status_code, response.text
        found = re.search(r'id="mark" method="post" action="/answers/(\d+)/', self.text)
        if self.status != 409:
            self.answer = found and Answer.objects.get(pk=found[1])
            self.query = "?queue=assignment" if "?queue=assignment" in self.text else ""
        return self
