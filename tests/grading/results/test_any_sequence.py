"""After any sequence of acts on the pages, every page and file agrees with `model`, and so with each other.

SHORTMARK_SEQUENCES=200 runs more sequences than the suite has time for.
"""

import csv
import io
import os
import re
from decimal import Decimal

from bs4 import BeautifulSoup, SoupStrainer
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from courses.models import Answer, Question, Submission
from grading.marks.progress import progress_of
from grading.models import Mark, Regrade, RubricItem
from grading.results.actions.release import release
from tests.cast import add_answer, add_question, enrol
from tests.courses.resubmission.pages import fill, forms_in
from tests.grading.results import model

TEXTS = [
    {"Sam": "It turns into vapour.", "Cleo": "It turns into vapour.", "Noor": "The sun drinks it."},
    {"Sam": "It is less dense.", "Cleo": "", "Noor": None},
]
WRITTEN = [(number, name) for number, texts in enumerate(TEXTS) for name, text in texts.items() if text]

written = st.sampled_from(WRITTEN)
numbers = st.sampled_from([0, 1])
shares = st.sampled_from([Decimal(share) for share in ("0.625", "1", "0.5", "0.25", "0")])
comments = st.sampled_from(["", "Well put.", "See me."])
ticks = st.sampled_from([(0,), (), (1,), (0, 1)])


def number_in(text):
    found = re.fullmatch(r"\s*([\d.]+)(\s*/.*)?\s*", text)
    return Decimal(found[1]) if found else None


def text_of(element):
    return element.text if element else ""


class Course(RuleBasedStateMachine):
    def __init__(self, cast, students, clients, checked):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.cast, self.students, self.questions = cast, students, list(cast.assignment.questions.all())
        self.staff, self.clients = clients["staff"], {name: clients[name] for name in students}
        self.checked = checked
        self.models, self.excused = [model.ModelQuestion(texts) for texts in TEXTS], set()
        for question, expected in zip(self.questions, self.models, strict=True):
            expected.saved = {one.pk: (one.text, one.deduction) for one in question.rubric_items.all()}

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def open(self, route, *rows, client=None):
        page = (client or self.staff).get(reverse(route, args=[row.pk for row in rows]))
        assert page.status_code == 200
        return page

    def form_with(self, page, field):
        return next((form for form in forms_in(page) if form.element.select_one(f"[name={field}]")), None)

    def send(self, page, field, client=None, status=302, **typed):
        """Send the form that has this field, as the page filled it in but for what is typed."""
        form = self.form_with(page, field)
        reply = (client or self.staff).post(form.request()[0], form.values() | typed)
        assert reply.status_code == status, BeautifulSoup(reply.text, "html.parser").select(
            ".error, .errorlist"
        )
        return reply

    def answer(self, number, name):
        return Answer.objects.get(question=self.questions[number], submission__enrolment=self.students[name])

    def equals(self, number, name):
        texts = TEXTS[number]
        return [one for one in texts if one != name and texts[one] == texts[name] and one not in self.excused]

    @initialize(share=shares, ticked=ticks)
    def begin_with_marks(self, share, ticked):
        for answer in [(0, "Sam"), (0, "Noor"), (1, "Sam")]:
            self.mark(answer, share, "", ticked, with_equals=True)

    @rule(answer=written, share=shares, comment=comments, ticked=ticks, with_equals=st.booleans())
    def mark(self, answer, share, comment, ticked, with_equals):
        (number, name), expected = answer, self.models[answer[0]]
        if name in self.excused:
            return
        given, saved = (
            model.to_cents(expected.points * share),
            tuple(list(expected.saved)[at] for at in ticked),
        )
        typed = {
            "give": given,
            "comment": comment,
            "saved": saved,
            "with_equals": "on" if with_equals else [],
        }
        self.send(self.open("answer", self.answer(*answer)), "seen", **typed)
        marked = [name, *(self.followers(number, name) if with_equals else [])]
        expected.give(marked, max(given - expected.deduction(saved), model.ZERO), given, comment, saved)

    def followers(self, number, name):
        def content(student):
            mark = self.models[number].mark_of(student)
            return mark and (mark.points, mark.comment, mark.saved)

        return [one for one in self.equals(number, name) if content(one) in (None, content(name))]

    @rule(answer=written, comment=comments)
    def only_comment(self, answer, comment):
        (_, name), expected = answer, self.models[answer[0]]
        if (mark := expected.mark_of(name)) and name not in self.excused:
            self.send(self.open("answer", self.answer(*answer)), "seen", comment=comment, with_equals=[])
            expected.give([name], mark.points, mark.given, comment, mark.saved)

    @rule(number=numbers)
    def undo(self, number):
        page = self.open("review", self.questions[number])
        assert bool(self.form_with(page, "decision")) == bool(self.models[number].latest_act())
        if self.models[number].latest_act():
            self.staff.post(*self.form_with(page, "decision").request())
            self.models[number].undo()

    @rule(answer=written, share=shares, comment=comments, ticked=ticks)
    def mark_and_undo(self, answer, share, comment, ticked):
        before = list(Mark.objects.order_by("pk").values())
        if answer[1] not in self.excused:
            self.mark(answer, share, comment, ticked, with_equals=True)
            self.undo(answer[0])
        assert list(Mark.objects.order_by("pk").values()) == before

    @rule(
        number=numbers,
        points=st.sampled_from([Decimal("1.5"), Decimal(3), Decimal(1), Decimal(2)]),
        policy=st.sampled_from(["keep", "scale", "remove"]),
    )
    def change_points(self, number, points, policy):
        if points != self.models[number].points:
            self.send(
                self.open("edit_question", self.questions[number]), "points", points=points, policy=policy
            )
            self.models[number].change_points(points, policy)

    @rule(number=numbers, at=numbers, share=shares, wording=st.sampled_from(["Be exact.", "Give a cause."]))
    def edit_deduction(self, number, at, share, wording):
        expected = self.models[number]
        pk, text, deduction = (
            list(expected.saved)[at],
            f"{wording} ({at})",
            model.to_cents(expected.points * share),
        )
        typed = {f"item-{pk}-text": text, f"item-{pk}-points": -deduction}
        page = self.open("rubric", self.questions[number])
        reply = self.staff.post(*fill(page, "Save", **typed))
        if reply.status_code == 200:
            self.send(reply, "previewed")
        expected.edit_saved(pk, text, deduction)

    @rule(number=numbers, outcome=st.sampled_from(["full", "void", "marked"]))
    def set_outcome(self, number, outcome):
        self.send(self.open("marking_settings", self.questions[number]), "outcome", outcome=outcome)
        self.models[number].outcome = outcome

    @rule(name=st.sampled_from(list(TEXTS[0])))
    def excuse_or_take_back(self, name):
        self.excused ^= {name}
        url = reverse("excuse_student", args=[self.cast.assignment.pk, self.students[name].pk])
        assert self.staff.post(url, {"excuse": ""} if name in self.excused else {}).status_code == 302

    @rule(answer=written, share=shares, comment=comments, extends=st.booleans())
    def regrade(self, answer, share, comment, extends):
        (number, name), expected, stored = answer, self.models[answer[0]], self.answer(*answer)
        mark, client = expected.mark_of(name), self.clients[name]
        is_shown = mark and expected.outcome == "marked" and name not in self.excused
        may_ask = bool(is_shown) and not Regrade.objects.filter(answer=stored).exists()
        page = client.get(reverse("ask_regrade", args=[stored.pk]))
        assert (page.status_code == 200) == may_ask
        if not may_ask:
            return
        self.send(page, "reason", client, reason="Please look again.")
        ids, points = (
            (self.cast.assignment, Regrade.objects.get(answer=stored)),
            model.to_cents(expected.points * share),
        )
        button = "decline" if points == mark.points else "uphold"
        self.send(self.open("regrade", *ids), "reply", points=points, comment=comment, **{button: ""})
        given = max(mark.given + points - mark.points, model.ZERO)
        if (points, comment) != (mark.points, mark.comment):
            expected.give([name], points, given, comment, mark.saved, can_undo=False)
        others = {one: expected.mark_of(one) for one in self.equals(number, name)}
        behind = {
            one: old.comment if old else "" for one, old in others.items() if not old or old.points < points
        }
        if extends and button == "uphold" and behind:
            self.send(self.open("regrade", *ids), "had")
            expected.give(behind, points, given, behind, mark.saved, can_undo=False)

    def total(self, name):
        return None if name in self.excused else model.total(self.models, name)

    def results(self, name):
        return [(None, "") if name in self.excused else question.result(name) for question in self.models]

    def soup(self, route, subject, client=None):
        page = self.open(route, subject, client=client)
        return BeautifulSoup(page.text, "html.parser", parse_only=SoupStrainer("main"))

    def file(self, route, subject):
        return list(csv.reader(io.StringIO(self.open(route, subject).content.decode("utf-8-sig"))))

    @invariant()
    def everything_agrees(self):
        """Ten pages and files are slow to load, so they are not loaded again for a state already checked."""
        stored = [
            Mark.objects.values_list("pk", "points", "out_of", "comment", "kind", "tick_set"),
            Question.objects.values_list("points", "outcome"),
            RubricItem.objects.values_list("text", "points"),
            Submission.objects.values_list("excused"),
            Regrade.objects.values_list("answer", "status"),
        ]
        expected = [
            model.out_of(self.models),
            *((self.total(one), self.results(one)) for one in self.students),
        ]
        state = repr([*(list(rows.order_by("pk")) for rows in stored), expected])
        if state not in self.checked:
            self.students_pages_agree()
            self.staff_pages_agree()
            self.files_agree()
            self.checked.add(state)

    def students_pages_agree(self):
        for name, client in self.clients.items():
            page = self.soup("results", self.cast.assignment, client)
            shown = []
            for card in page.select("section.card"):
                lines = card.select("tr.deducted th, tr.comment th, .notice .written")
                points = number_in(text_of(card.select_one(".lead")))
                shown.append((points, "\n".join(line.text for line in lines)))
            assert shown == self.results(name)
            total = [Decimal(part) for part in text_of(page.select_one(".stats dd")).split("/") if part]
            assert total == (
                [] if self.total(name) is None else [self.total(name), model.out_of(self.models)]
            )

    def staff_pages_agree(self):
        rows = self.soup("gradebook", self.cast.course).select("tbody tr")
        assert {row.th.text: number_in(text_of(row.td.select_one(".points"))) for row in rows} == {
            name: self.total(name) for name in self.students
        }
        points = re.search(r"Points in all: ([\d.]+)", self.open("questions", self.cast.assignment).text)[1]
        assert Decimal(points) == model.out_of(self.models)
        release_page = self.open("release", self.cast.assignment).context
        waiting = [name for name in self.students if name not in self.excused and self.total(name) is None]
        assert release_page["states"]["unmarked"] == len(waiting)
        assert bool(progress_of([self.cast.assignment])[0].left) == bool(waiting)

    def files_agree(self):
        header, *rows = self.file("export_gradebook", self.cast.course)
        assert header[4] == f"Water (/{model.out_of(self.models).normalize():f})"
        gradebook = {row[0]: number_in(row[4]) for row in rows}
        _, possible, *rows = self.file("export_canvas", self.cast.assignment)
        assert Decimal(possible[-1]) == model.out_of(self.models)
        canvas = {row[0]: row[-1] for row in rows}
        moodle = dict(self.file("export_moodle", self.cast.assignment))
        feedback = {row[0]: row[2] for row in self.file("export_moodle_feedback", self.cast.assignment)}
        header, *rows = self.file("export_answers", self.cast.assignment)
        answers = [dict(zip(header, row, strict=True)) for row in rows]
        for name, student in self.students.items():
            total, results = self.total(name), self.results(name)
            assert gradebook[name] == total
            sent = total if model.out_of(self.models) else None
            assert number_in(canvas.get(name, "")) == number_in(moodle.get(student.email, "")) == sent
            assert (canvas.get(name) == "EX") == (name in self.excused)
            lines = [f"{number}. {comment}" for number, (_, comment) in enumerate(results, 1) if comment]
            assert feedback.get(student.email, "") == ("" if total is None else "\n".join(lines))
            exported = [
                (number_in(row["earned"]), row["comment"]) for row in answers if row["student"] == name
            ]
            assert exported == [
                one for one, texts in zip(results, TEXTS, strict=True) if texts[name] is not None
            ]


def test_pages_and_files_agree_after_any_sequence_and_undo_restores_what_was_there(cast, client_of):
    students = {"Sam": cast.student, "Cleo": cast.classmate, "Noor": enrol(cast.course, "noor")}
    cast.answer.delete()
    questions = [cast.question, add_question(cast.assignment, "Why does ice float?", "It is less dense.")]
    for question, texts in zip(questions, TEXTS, strict=True):
        question.rubric_items.create(text="Say where.", points=-Decimal("0.75"))
        question.rubric_items.create(text="Say why.", points=-Decimal("0.5"))
        for name, text in texts.items():
            if text is not None:
                add_answer(question, students[name], text)
    release(cast.assignment, 7)
    clients = {name: client_of(person) for name, person in (students | {"staff": cast.instructor}).items()}
    checked = set()
    run_state_machine_as_test(
        lambda: Course(cast, students, clients, checked),
        settings=settings(
            max_examples=int(os.environ.get("SHORTMARK_SEQUENCES", 4)),
            stateful_step_count=15,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],  # shrinking through pages takes minutes, and a sequence is short
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
