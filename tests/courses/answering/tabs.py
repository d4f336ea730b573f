from datetime import timedelta
from secrets import token_hex

from django.urls import reverse
from django.utils import timezone

from courses.answering.forms import page_token


def ago(**span):
    return timezone.now() - timedelta(**span)


def change(row, **fields):
    type(row).objects.filter(pk=row.pk).update(**fields)
    row.refresh_from_db()


class Tab:
    """One loaded answering page, sending what its script would."""

    def __init__(self, client, student, question):
        self.client, self.question = client, question
        self.token, self.sequence, self.bases = page_token(student.user, token_hex(8)), 0, {}

    def form(self, text, **fields):
        texts = text if isinstance(text, dict) else {self.question: text}
        self.sequence += 1
        data = {"page": self.token, "sequence": self.sequence}
        for question, text in texts.items():
            data |= {f"text-{question.pk}": text, f"base-{question.pk}": self.bases.get(str(question.pk), 0)}
        return data | fields

    def post(self, data, at=None, route="save_answers", **options):
        arrival = {"shortmark.arrived_at": at.timestamp()} if at else {}
        return self.client.post(
            reverse(route, args=[self.question.assignment_id]), data, **arrival, **options
        )

    def save(self, text, at=None, **fields):
        reply = self.post(self.form(text, **fields), at).json()
        self.bases |= reply["saved"]
        return reply

    def hand_in(self, text, at=None):
        return self.save(text, at, hand_in="")

    def submit(self, text, **fields):
        """As a browser without JavaScript does."""
        return self.post(self.form(text, **fields), route="answer_assignment", follow=True)

    def visit(self, route="answer_assignment"):
        return self.client.get(reverse(route, args=[self.question.assignment_id]), follow=True)


def texts(model, student, **filters):
    rows = model.objects.filter(submission__enrolment=student, **filters)
    return list(rows.order_by("pk").values_list("text", flat=True))
