import csv
import io

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from courses.keys import shown_text
from courses.models import Answer, Assignment, Figure
from courses.models.figures import figure_names_of
from grading.keys.files import AnswerReader, key_for_file
from grading.keys.marking import give_key_marks
from grading.keys.stored import key_of
from grading.scoring.keys import ChoiceKey, Option
from tests.courses.figures.images import picture
from tests.courses.formats.banks import MOODLE_QUIZ, answer, canvas, item, moodle, question
from tests.courses.formats.samples import lms_sample

ANSWERS = """Name,Which is NOT a gas?,Pick the metals.,Ice sinks.,How long?,Name Sn.,Write a loop.
Bo,H2O,"iron,tin\\, pure",Faux,1200 microseconds,tin,for x in y
Al,steam,iron,True,1.2,a metal,
"""


def questions():
    return list(Assignment.objects.last().questions.all())


def credits(question, *texts):
    return [key_of(question).score(text).credit for text in texts]


def marks(name):
    for each in questions():
        give_key_marks(each.pk)
    answers = Answer.objects.current().filter(
        question__in=questions(), submission__enrolment__name__contains=name
    )
    return list(answers.order_by("question__position").values_list("mark__points", "mark__kind"))


@pytest.fixture
def export(instructor):
    def get(name, kind="csv"):
        url = reverse(f"export_{name}", args=[Assignment.objects.last().pk])
        return instructor.get(url, {"format": kind}).content

    return get


@pytest.fixture
def elsewhere(cast, preview, client_of):
    other = cast.other_instructor
    return lambda data: preview(data, client=client_of(other), course=other.course)


@pytest.fixture
def answered(preview):
    preview(MOODLE_QUIZ, "Bank.xml").confirm()
    preview(ANSWERS).confirm()


def test_moodle_xml_brings_every_kind(preview):
    page = preview(MOODLE_QUIZ, "Bank.xml")
    assert "Left out" not in page.text and "1.2 ± 0.05 ms" in page.text and "Exact answer" in page.text
    page.confirm()
    one, several, truth, number, exact, code = questions()
    assert (credits(one, "H₂O", "fog", "neon"), one.key["shuffle"]) == ([1, 0.5, 0], True)
    assert credits(several, "iron", "iron\ntin, pure", "iron\noak") == [0.5, 1, 0]
    assert credits(truth, "True", "False") == [0, 1]
    assert credits(number, "1.24 ms", "1.2", "12 ms") == [1, 0.75, 0]
    assert credits(exact, "tin", "Tin", "a metal") == [1, 0, 0.5]
    assert (code.kind, code.is_code, code.word_limit) == ("written", True, 40)


def test_qti_brings_every_kind_and_its_figures(preview):
    right = "<and><varequal>1</varequal><not><varequal>2</varequal></not><varequal>3</varequal></and>"
    margin = "<or><varequal>7.4</varequal><and><vargte>7.35</vargte><varlte>7.45</varlte></and></or>"
    image = '<img src="$IMS-CC-FILEBASE$/My%20Media/a.png?canvas_download=1" alt="A bar">'
    bank = canvas(
        item("multiple_choice", "Which?", ["<varequal>2</varequal>"], [image, "tin"]),
        item("multiple_answers", "Metals?", [right], ["tin", "oak", "iron"], "Multiple"),
        item("numerical", "pH?", [margin, "<vargte>0</vargte><varlte>2</varlte>"]),
        item("short_answer", "Sn?", ["<varequal>tin</varequal><varequal>stannum</varequal>"]),
        files={"web_resources/My Media/a.png": picture()},
    )
    preview(bank, "Quiz.zip").confirm()
    one, several, number, exact = questions()
    assert (credits(one, "tin"), one.key["shuffle"]) == ([1], True)
    assert figure_names_of(one) == {Figure.objects.get().name}
    assert credits(several, "tin", "tin\niron", "tin\noak\niron") == [0.5, 1, 0.5]
    assert credits(number, "7.45", "7.46", "0") == [1, 0, 1]
    assert credits(exact, "Stannum", "zinc") == [1, 0]


def test_a_figure_comes_only_from_the_file_and_each_loss_is_named(preview):
    addresses = [f"@@PLUGINFILE@@/{name}" for name in ("a%20b.png", "c.svg", "gone.png")]
    html = "".join(f'<img src="{each}" alt="Net [1]">' for each in [*addresses, "https://example.org/d.png"])
    bank = moodle(question("essay", html, files={"a b.png": picture(), "c.svg": b"<svg/>"}))
    page = preview(bank, "Bank.xml")
    for words in (
        "“c.svg” is left out. An SVG",
        "“gone.png” is not in the file",
        "d.png” is on another site",
    ):
        assert words in page.text
    page.confirm()
    assert questions()[0].text.startswith(rf"![Net \[1\]](figure:{Figure.objects.get().name})\[Net")
    assert preview(bank, "Bank.xml").counts == {}


def test_a_sheet_in_another_course_has_a_figures_description(preview, export, elsewhere):
    bank = moodle(question("essay", '<img src="@@PLUGINFILE@@/a" alt="Net">', files={"a": picture()}))
    preview(bank, "Bank.xml").confirm()
    assert preview(export("questions")).counts == {}
    page = elsewhere(export("questions"))
    assert "“Net” is not in the file" in page.text
    page.confirm()
    assert questions()[0].text == r"\[Net\]"


def test_short_answers_can_be_written_questions(preview):
    preview(MOODLE_QUIZ, "Bank.xml").update(short_answers="written").confirm()
    exact = questions()[4]
    assert exact.kind == "written"
    assert list(exact.references.values_list("text", "percent")) == [("tin", 100), ("met", 50)]


def test_a_key_that_cannot_be_used_is_named(preview):
    bank = moodle(
        question("multichoice", "Which?", answer("a", 100)), question("shortanswer", "Sn?", answer("tin", 50))
    )
    page = preview(bank, "Bank.xml")
    assert "Give at least two options." in page.text and "becomes a written question" in page.text
    page.confirm()
    assert [(each.kind, each.references.count()) for each in questions()] == [("written", 1)]


def test_a_sheet_typed_by_hand(preview):
    preview(
        "question;kind;reference;options;unit;settings\n"
        "Metals?;;tin ||| iron;tin ||| oak ||| iron;;Shuffle\n"
        "Ice sinks.;True/False;FALSE;;;\n"
        "How long?;number;1,2 +/- 5%;;ms;50% without unit\n"
        ";;[50%] 12;;;\n"
        "Where?;exact;Orléans;;;ignore accents\n"
    ).confirm()
    several, truth, number, exact = questions()
    assert credits(several, "tin", "tin\noak", "tin\niron") == [0.5, 0, 1]
    assert credits(truth, "False") == credits(exact, "orleans") == [1]
    assert credits(number, "1.25 ms", "1.25", "12 ms") == [1, 0.5, 0.5]


@pytest.mark.parametrize(("name", "kind"), [("questions", "csv"), ("questions", "xlsx"), ("answers", "csv")])
def test_every_kind_imports_again(answered, export, elsewhere, name, kind):
    def described():
        return [(each.text, each.is_code, each.key and key_for_file(key_of(each))) for each in questions()]

    before = described()
    elsewhere(export(name, kind)).confirm()
    assert (Assignment.objects.filter(title="Bank").count(), described()) == (2, before)


def test_imported_answers_get_key_marks_and_an_unknown_option_goes_to_a_person(answered):
    assert marks("Bo") == [(2, "key")] * 5 + [(None, None)]
    assert [points for points, _ in marks("Al")] == [None, 1, 0, 1.5, 1, None]


def test_only_a_mark_that_differs_from_the_keys_is_kept_as_imported(preview):
    preview(MOODLE_QUIZ, "Bank.xml").confirm()
    preview("student,question,answer,score\nBo,Ice sinks.,False,2\nBo,Name Sn.,Tin,1\n").confirm()
    assert marks("Bo") == [(2, "key"), (1, "imported")]


def test_the_answers_export_has_no_ids_and_key_marks_stay_the_keys(answered, export, preview, elsewhere):
    before = marks("Bo")
    data = export("answers")
    assert not any(f"[{option['id']}]" in data.decode() for option in questions()[1].key["options"])
    assert preview(data).counts == {}
    elsewhere(data).confirm()
    assert marks("Bo") == before


def test_a_key_mark_in_an_old_export_never_becomes_a_persons(preview):
    preview(MOODLE_QUIZ, "Bank.xml").confirm()
    page = preview("student,question,answer,score,mark_kind\nBo,Ice sinks.,True,2,key\n")
    assert "since an answer key gave it" in page.text
    page.confirm()
    assert marks("Bo") == [(0, "key")]


def test_the_commands_leave_such_questions_to_the_key(answered, export, tmp_path):
    questions()[-1].delete()
    marks("Bo")
    (path := tmp_path / "answers.csv").write_bytes(export("answers"))
    call_command("grade", path, method="sts", stdout=(out := io.StringIO()))
    rows = [row for row in csv.DictReader(io.StringIO(out.getvalue())) if row["student"] == "Al"]
    assert [row["suggestion"] and float(row["suggestion"]) for row in rows] == ["", 1, 0, 1.5, 1]
    assert rows[0]["flags"] == "needs-review"
    with pytest.raises(CommandError, match="Every question has an answer key"):
        call_command("evaluate", path)


def test_options_that_could_be_joined_in_two_ways_go_to_a_person():
    key = ChoiceKey(
        [Option("a", "x", 1), Option("b", "y"), Option("c", "x; y"), Option("d", "z")], several=True
    )
    assert AnswerReader(key).stored("z; y") == "[b] y\n[d] z"
    assert AnswerReader(key).stored("x; y; z") == "x; y; z"


@pytest.mark.parametrize("has_bank", [True, False])
def test_moodles_own_files_import_whole(preview, has_bank):
    if has_bank:
        page = preview(lms_sample("moodle5/questions.xml"), "Cells.xml")
        assert "Left out" not in page.text
        page.confirm()
        essay, _, number, _ = questions()
        assert (essay.word_limit, credits(number, "7.45", "7.46")) == (80, [1, 0])
    preview(lms_sample("moodle5/responses-full.csv")).confirm()
    [choice] = [each for each in questions() if each.kind == "choice"]
    assert len(questions()) == 4
    assert sorted(shown_text(choice, each.text) for each in choice.answers.all()) == [
        "Adenine",
        "Uracil",
        "Uracil",
    ]
    if has_bank:
        assert marks("Ada") == [(None, None), (1, "key"), (2, "key"), (2, "key")]


def test_what_differs_from_the_course_is_shown_in_words_and_stays(answered, preview):
    before = [each.key for each in questions()]
    assert "answer key differs" not in preview(MOODLE_QUIZ, "Bank.xml").text
    page = preview(MOODLE_QUIZ.replace(">1.2<", ">12<"), "Bank.xml")
    assert page.text.count("answer key differs") == 1
    page.confirm()
    assert [each.key for each in questions()] == before
    page = preview(ANSWERS.replace("Faux", "True"), "Bank.csv")
    assert '<p class="written">False</p>' in page.text and '<p class="written">True</p>' in page.text


def test_evaluate_measures_only_the_written_questions(tmp_path):
    (path := tmp_path / "answers.csv").write_text(
        "question,reference,answer,score,kind,options,unit,settings\n"
        "Why?,heat,heat,1,written,,,\nWhy?,heat,cold air,0,written,,,\nHow long?,1.2,1.2,,number,,,\n"
    )
    out, err = io.StringIO(), io.StringIO()
    call_command("evaluate", path, method=["sts"], stdout=out, stderr=err)
    assert "Answers: 2. Questions: 1." in out.getvalue()
    assert "Questions with an answer key are left out: 1." in err.getvalue()
