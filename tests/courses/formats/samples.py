"""Files in the layouts of Moodle, Canvas and the forms, and small helpers for looking at what was read."""

import io
import os
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from courses.formats.contents import Layout
from courses.formats.people_lists import read_list
from courses.formats.reader import columns_of, read_as


def lms_sample(name):
    """The bytes of a file in the folder that SHORTMARK_LMS_SAMPLES names, or a skip."""
    folder = os.environ.get("SHORTMARK_LMS_SAMPLES")
    if not folder:
        pytest.skip("SHORTMARK_LMS_SAMPLES does not name the folder of LMS samples")
    return Path(folder, name).read_bytes()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(**sheets):
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ods(rows, more_xml=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(escape(text)) for text in row) or "<table:table-cell/>" for row in rows)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{body}{more_xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def texts(contents):
    return {each.person.label: [answer.text for answer in each.answers] for each in contents.attempts}


def scores(contents):
    return {each.person.label: [answer.score for answer in each.answers] for each in contents.attempts}


def skipped(contents):
    return [str(message) for message in contents.skipped]


def references(question):
    return [
        (each.text, float(each.credit))
        for each in (question.key.rows if question.key else question.references)
    ]


ANSWER_ROWS = """question,reference,student,answer,score,max_score
Which tag holds the title?,head ||| [50%] meta,Zoé Arden,<head>,2,2
Which tag holds the title?,head ||| [50%] meta,Bo Lind,N/A,0,2
When is a sorted before b?,a < b,Zoé Arden,"if a < b, always",,1
When is a sorted before b?,a < b,Bo Lind,007,0.5,1
"""

MOODLE = """Last name,First name,Email address,Status,Started,Completed,Duration,Grade/3.00,\
Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2
Arden,Zoé,zoe@example.edu,Finished,-,2 March 2026  1:05 PM,-,2.00,Name a gas.,argon,neon,Why?,'- heat,-
Arden,Zoé,zoe@example.edu,Finished,-,2 March 2026  9:40 AM,-,0.00,Name a gas.,iron,neon,Why?,-,-
Lind,Bo,bo@example.edu,Finished,-,2 March 2026  9:41 AM,-,1.00,Why?,light,-,Name a metal.,-,tin
Moss,Ada,ada@example.edu,In progress,-,-,-,-,Why?,bec,-,Name a gas.,-,neon
"""

CANVAS_CLASSIC = """name,id,sis_id,section,submitted,attempt,1: Read this.,0.0,2: Why?,2.0,3: How?,2.0,score
Zoé Arden,71,0041,Lab A,2026-03-02 10:00:00 UTC,2,,,heat,1.5,slowly,0.0,1.5
Bo Lind,72,0042,Lab B,2026-03-02 10:00:00 UTC,1,,,light,2.0,,,2.0
Zoé Arden,71,0041,Lab A,2026-03-02 11:00:00 UTC,1,,,cold,0.0,,0.0,0.0
"""

CANVAS_NEW = """Name,ID,SISID,Attempt,ItemID,ItemType,Why?,EarnedPoints,Status,OverallScore
Zoé Arden,71,0041,1,5,essay,<p>a &lt; b</p><ul><li><p>x<sup>2</sup></p></li></ul>,2.0,Graded,2
Bo Lind,72,0042,1,5,essay,<head>,1.0,Graded,1
"""

GOOGLE = """Timestamp,Username,Total score,Name,Name [Score],Why?,Why? [Score],Why? [Feedback]
2026/03/02 1:10:00 PM CET,Zoe@example.edu,2.00 / 2,Zoé Arden,-- / 0,heat,2.00 / 2,Yes.
2026/03/02 9:10:00 AM CET,zoe@example.edu,0.00 / 2,Zoé Arden,-- / 0,cold,0.00 / 2,
2026/03/02 9:15:00 AM CET,bo@example.edu,0.00 / 2,Bo Lind,-- / 0,light,-- / 2,
"""

MICROSOFT = """Id,Start time,Completion time,Email,Name,Total points,Quiz feedback,\
Name2,Points - Name,Feedback - Why?,Points - Why?,Why?
1,3/2/26 9:00:00,3/2/26 9:10:00,anonymous,,2,,Zoé Arden,,Yes.,2,heat
3,3/2/26 9:00:00,3/2/26 9:12:00,anonymous,,0,,,,,0,cold
"""

CANVAS_GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1) (88),Final Score
,,,,,Manual Posting,
    Points Possible,,,,,3.00,(read only)
"Arden, Zoé",71,0041,zarden,Lab A,2.50,83
"Lind, Bo",72,0042,blind,Lab A and Lab B,EX,
"Student, Test",79,,ab12,Lab A,,
"""

MOODLE_XML = """<?xml version="1.0" encoding="UTF-8"?>
<quiz><question type="category"/>
<question type="shortanswer"><name><text>Tag</text></name><defaultgrade>2.0000000</defaultgrade>
<questiontext format="html"><text><![CDATA[<p>Where does &lt;title&gt; go?</p>]]></text></questiontext>
<usecase>1</usecase>
<answer fraction="100"><text>&lt;head&gt;</text></answer><answer fraction="50"><text>*a\\*b*</text></answer>
<answer fraction="0"><text>body</text></answer><answer fraction="0"><text>*</text></answer></question>
<question type="essay"><name><text>Rust</text></name><defaultgrade>3</defaultgrade>
<questiontext format="html"><text>Why does iron rust?</text></questiontext><graderinfo format="html">
<text><![CDATA[<p>Model answer: It reacts with oxygen.</p><p>Award 1 point for water.</p>]]></text>
</graderinfo></question>
<question type="matching"><name><text>Pairs</text></name></question></quiz>"""

QTI = """<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="quiz" title="Metals"><section>
<section title="Drawn"><selection_ordering><selection><sourcebank_ref>bank</sourcebank_ref>
<selection_extension><points_per_item>4</points_per_item></selection_extension></selection>
</selection_ordering></section></section></assessment></questestinterop>"""

QTI_BANK = """<questestinterop><objectbank ident="bank"><item><presentation>
<material><mattext texttype="text/html">&lt;div&gt;Name Sn.&lt;/div&gt;</mattext></material><response_str/>
</presentation><resprocessing>
<respcondition><conditionvar><varequal>zinc</varequal></conditionvar><displayfeedback/></respcondition>
<respcondition><conditionvar><varequal>tin</varequal></conditionvar><setvar>100</setvar></respcondition>
<respcondition><conditionvar><varequal>metal</varequal></conditionvar><setvar>25</setvar></respcondition>
</resprocessing></item></objectbank></questestinterop>"""

FIXTURES = [
    *(ANSWER_ROWS, MOODLE, CANVAS_CLASSIC, CANVAS_NEW, GOOGLE, MICROSOFT),
    *(CANVAS_GRADEBOOK, MOODLE_XML, QTI, QTI_BANK),
]


def read_roster(data):
    table = read_list(data)
    return read_as(table, *columns_of(table, Layout.ROSTER))
