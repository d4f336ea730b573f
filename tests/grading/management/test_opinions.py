import csv
import io

import pytest
from django.core.management import CommandError

from grading.scoring.opinion.server import Fault
from tests.chat_server import LoopbackChat
from tests.grading.scoring.adaptive.lesson import BLOOD, ICE, lesson

TRUTH = ICE | BLOOD
COLD = "Because it is cold."


def sheet(marks=(), more=(), **columns):
    lines = io.StringIO()
    writer = csv.writer(lines)
    writer.writerow(["question", "reference", "answer", "score", "max_score", *columns])
    for question in lesson().questions:
        for text in [*(answer.text for answer in question.answers), *more]:
            score = 4 * TRUTH[text] if text in marks else ""
            writer.writerow([question.text, question.references[0].text, text, score, 4, *columns.values()])
    return lines.getvalue()


def column(out, name):
    return {row["answer"]: row[name] for row in csv.DictReader(io.StringIO(out))}


@pytest.fixture
def chat(settings):
    with LoopbackChat(TRUTH, key="sk-secret") as chat:
        settings.CHAT_SERVER = chat.server(concurrency=1)
        yield chat


@pytest.fixture
def grade(run):
    return lambda text, *options: run("grade", text, "--no-entailment", *options)


def test_grade_asks_only_when_told_and_then_uses_the_file(grade, chat):
    local, _ = grade(sheet())
    assert not chat.asked and "opinion" not in local

    out, notes = grade(sheet(), "--ask-model")
    assert column(out, "opinion") == {text: f"{4 * credit:.3f}" for text, credit in TRUTH.items()}
    assert notes == "Answers sent to the model: 15. Tokens: 1500 in, 300 out.\n"
    assert float(column(out, "auto_score")[COLD]) < float(column(local, "auto_score")[COLD]) - 0.3

    assert grade(out)[0] == grade(out, "--ask-model")[0] == out
    assert len(chat.asked) == len(TRUTH)


def test_equal_answers_take_one_call_and_settled_ones_none(grade, chat):
    out, _ = grade(sheet(more=["", "Magic", "magic.", "Ice is less dense than liquid water"]), "--ask-model")
    assert len(chat.asked) == len(TRUTH) + 3  # "magic" in each question, and the reference in the other one
    opinions = column(out, "opinion")
    assert (opinions[""], opinions["Magic"], opinions["magic."]) == ("", "2.000", "2.000")


def test_a_failed_answer_is_named_and_asked_again_next_time(grade, chat):
    chat.opinions[COLD] = Fault.REFUSED
    out, notes = grade(sheet(), "--ask-model")
    assert "Row 8: No opinion, so the suggestion is the local one. The model refused to reply." in notes
    assert column(out, "opinion")[COLD] == ""
    assert column(out, "auto_score")[COLD] == column(grade(sheet())[0], "auto_score")[COLD]

    chat.opinions[COLD], chat.asked = 0, []
    again, _ = grade(out.replace("opinion", "Opinion", 1), "--ask-model")
    assert chat.asked == [COLD] and column(again, "Opinion")[COLD] == "0.000"


def test_a_wrong_key_stops_the_calls_and_leaves_the_local_suggestions(grade, chat):
    chat.key = "another"
    out, notes = grade(sheet(), "--ask-model")
    assert len(chat.requests) == 1 and "sk-secret" not in notes
    assert "Rows 2, 3, 4, 5, 6 and 10 more: No opinion" in notes and "refused the key" in notes
    assert column(out, "suggestion") == column(grade(sheet())[0], "suggestion")


def test_the_ticks_of_a_rubric_are_kept_in_the_file(grade, chat):
    out, _ = grade(sheet(rubric="[2] Names the cause ||| [2] Says how"), "--ask-model")
    ticks = column(out, "opinion_ticks")
    assert [ticks[text] for text in (COLD, "They carry things around.", next(iter(ICE)))] == [
        "none",
        "1",
        "1 2",
    ]
    assert grade(out)[0] == out


def test_what_cannot_work_is_refused_before_any_call(grade, chat, settings):
    with pytest.raises(CommandError, match=r"Row 2: opinion 5 is out of range"):
        grade(sheet(opinion=5), "--ask-model")
    with pytest.raises(CommandError, match="Only the method adaptive"):
        grade(sheet(), "--ask-model", "--method", "cosine")
    settings.CHAT_SERVER = None
    with pytest.raises(CommandError, match="Set SHORTMARK_LLM_URL"):
        grade(sheet(), "--ask-model")
    assert not chat.asked


def test_evaluate_keeps_the_opinions_and_compares_with_none(run, chat, tmp_path):
    kept, options = tmp_path / "kept.csv", ["--method", "adaptive", "--protocol", "cold", "finish"]
    out, _ = run("evaluate", sheet(TRUTH), "--ask-model", kept, *options)
    r = {line[:21].strip(): line[21:].split()[1] for line in out.splitlines() if line.startswith("adaptive")}
    assert float(r["adaptive"]) > float(r["adaptive, no opinions"])
    assert "The same without the language model's opinions:" in out

    assert run("evaluate", kept.read_text("utf-8-sig"), *options) == (out, "")
    assert len(chat.asked) == len(TRUTH)
