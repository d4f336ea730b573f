"""Question banks with every kind of question, in the layouts of Moodle and Canvas."""

import base64
from xml.sax.saxutils import escape

from .samples import zipped


def moodle(*questions):
    return f"<quiz>{''.join(questions)}</quiz>"


def question(kind, html, *parts, files=None, format="html"):
    embedded = "".join(
        f'<file name="{name}" path="/" encoding="base64">{base64.b64encode(data).decode()}</file>'
        for name, data in (files or {}).items()
    )
    return (
        f'<question type="{kind}"><name><text>{kind}</text></name><defaultgrade>2</defaultgrade>'
        f'<questiontext format="{format}"><text>{escape(html)}</text>{embedded}</questiontext>'
        f"{''.join(parts)}</question>"
    )


def answer(text, percent, more=""):
    return f'<answer fraction="{percent}" format="html"><text>{escape(text)}</text>{more}</answer>'


MOODLE_QUIZ = moodle(
    question(
        "multichoice",
        "Which is <b>not</b> a gas?",
        "<shuffleanswers>1</shuffleanswers>",
        *(answer("H<sub>2</sub>O", 100), answer("neon", 0), answer("fog", 50)),
    ),
    question(
        "multichoice",
        "Pick the metals.",
        "<single>false</single>",
        *(answer("tin, pure", 50), answer("iron", 50), answer("oak", -100)),
    ),
    question("truefalse", "Ice sinks.", answer("true", 0), answer("false", 100)),
    question(
        "numerical",
        "How long?",
        *(answer("1.2", 100, "<tolerance>0.05</tolerance>"), answer("*", 0)),
        "<units><unit><multiplier>1</multiplier><unit_name>ms</unit_name></unit></units>",
        "<unitgradingtype>1</unitgradingtype><unitpenalty>0.25</unitpenalty><showunits>0</showunits>",
    ),
    question("shortanswer", "Name Sn.", "<usecase>1</usecase>", answer("tin", 100), answer("*met*", 50)),
    question(
        "essay", "Write a loop.", "<responseformat>monospaced</responseformat><maxwordlimit>40</maxwordlimit>"
    ),
)


def material(html):
    return f'<material><mattext texttype="text/html">{escape(html)}</mattext></material>'


def item(kind, html, conditions, options=(), cardinality="Single"):
    labels = "".join(
        f'<response_label ident="{number}">{material(text)}</response_label>'
        for number, text in enumerate(options, 1)
    )
    choice = (
        f'<response_lid rcardinality="{cardinality}"><render_choice>{labels}</render_choice></response_lid>'
    )
    scored = "".join(
        f"<respcondition><conditionvar>{each}</conditionvar><setvar>100</setvar></respcondition>"
        for each in conditions
    )
    return (
        "<item><itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel>"
        f"<fieldentry>{kind}_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>"
        f"<presentation>{material(html)}{choice if options else '<response_str/>'}</presentation>"
        f"<resprocessing>{scored}</resprocessing></item>"
    )


def canvas(*items, files=None):
    quiz = f'<assessment ident="q" title="Metals"><section>{"".join(items)}</section></assessment>'
    settings = '<quiz identifier="q" xmlns="urn:canvas"><shuffle_answers>true</shuffle_answers></quiz>'
    return zipped(
        {
            "imsmanifest.xml": "",
            "q/q.xml": f"<questestinterop>{quiz}</questestinterop>",
            "q/assessment_meta.xml": settings,
            **(files or {}),
        }
    )
