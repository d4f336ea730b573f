import csv
import io
from datetime import datetime

import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.formats import limits
from courses.formats.messages import FormatError
from courses.formats.table import read_file, read_table, write_table

from .samples import ods, xlsx, zipped

HEADER = ["question", "answer"]
ROWS = [["Où, et quand ?", "N/A"], ["b; c", "007"], ["null", 'a < b, "so"'], ["0", "<head>"]]
AWKWARD = [
    "=1+1",
    "- first point",
    "'=1",
    "'+' adds",
    "+' x",
    " @x",
    "-",
    "-5",
    "#N/A",
    "_x000B_",
    "\x0b!",
    "a\nb",
]


def text(separator=",", end="\n", above=()):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=end).writerows([*above, HEADER, *ROWS])
    return file.getvalue()


def cells(data):
    return [row.cells for row in read_table(data).rows]


SAVED = {
    "semicolons": text(";").encode(),
    "tabs": text("\t").encode(),
    "byte-order mark": text().encode("utf-8-sig"),
    "UTF-16": text("\t", "\r\n").encode("utf-16"),
    "Windows-1252": text(";", "\r\n").encode("cp1252"),
    "old Mac line ends": text(end="\r").encode(),
    "Excel's hint": ("sep=;\n" + text(";")).encode(),
    "title": text(";", above=[["Quiz 1, week 2, Monday"], [], ["Name", "Dr Example"]]).encode(),
    "empty rows and columns": "".join(f",{line},\n,,,\n" for line in text().splitlines()).encode(),
    "header repeated": (text() + "question,answer\n").encode(),
    "code fence": f"```csv\n{text()}```\n".encode(),
    "zipped": zipped({"Quiz.csv": text()}),
    "xlsx": xlsx(Cover=[["Read me"]], Answers=[[], ["Quiz 1"], HEADER, [], *ROWS]),
    "ods": ods([[], ["Quiz 1"], HEADER, *ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way):
    table = read_table(SAVED[way])
    assert (table.header, [row.cells for row in table.rows]) == (HEADER, ROWS)


def test_spaces_after_the_separator_are_not_text():
    assert cells(b'name, "Why, then?"\nBo, "a, b"\n') == [["Bo", "a, b"]]


@pytest.mark.parametrize(
    "data",
    [
        b'\nQuiz\nquestion,answer\nq,"a\nb"\n\nq,c\n',
        xlsx(A=[[], ["Quiz"], HEADER, ["q", "a"], [], ["q", "c"]]),
    ],
)
def test_rows_have_the_numbers_that_a_spreadsheet_shows(data):
    table = read_table(data)
    assert (table.header_row, [row.number for row in table.rows]) == (3, [4, 6])


def test_workbook_values_read_as_shown():
    values = [2.0, 0.1 + 0.2, 123456789012, True, datetime(2026, 3, 2, 9, 5)]
    assert cells(xlsx(A=[list("abcde"), values])) == [
        ["2", "0.3", "123456789012", "TRUE", "2026-03-02 09:05:00"]
    ]


def percentages_in_ods():
    twice = 'table:number-columns-repeated="2"'
    half = f'<table:table-cell office:value-type="percentage" office:value="0.5" {twice}/>'
    number = '<table:table-cell office:value-type="float" office:value="0.5"/>'
    return ods(
        [list("abc")], f'<table:table-row table:number-rows-repeated="2">{half}{number}</table:table-row>'
    )


def percentages_in_xls():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("One")
    for column, shown_as in enumerate(["0%", "0.0\\ %", "General"]):
        sheet.write(0, column, "abc"[column])
        for row in (1, 2):
            sheet.write(row, column, 0.5, xlwt.easyxf(num_format_str=shown_as))
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("workbook", [percentages_in_ods, percentages_in_xls])
def test_a_percentage_reads_as_shown(workbook):
    assert cells(workbook()) == [["50%", "50%", "0.5"]] * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "The file is empty"),
        (b'question,answer\nq,a\nq,"open\nq,b\n', "Row 3: A quotation mark is not closed"),
        (b"question,answer\nq,one, two\n", "Row 2: There are more cells than headers"),
        (b"question,answer\nq,a long answer\0\n", "Line 2 holds a NUL"),
        (b"%PDF-1.7", "not a spreadsheet"),
        (zipped({"photo.jpg": "x"}), "not a spreadsheet"),
        (SAVED["xlsx"][:-30], "damaged"),
        (xlsx(A=[HEADER, *ROWS], B=[HEADER, *ROWS]), "“A” and “B” have the same columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_table(data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FormatError, match=r"Cannot read .*: No such file"):
        read_file(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("limit", "way", "cause"),
    [
        ("MAX_BYTES", "tabs", "larger than"),
        ("MAX_UNPACKED_BYTES", "xlsx", "unpacks to more"),
        ("MAX_ROWS", "tabs", "more than 1 rows"),
        ("MAX_COLUMNS", "tabs", "1 columns"),
        ("MAX_CELLS", "ods", "1 cells"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, way, cause):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(FormatError, match=cause):
        read_table(SAVED[way])


def test_one_far_off_cell_does_not_exhaust_memory():
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(file)
    with pytest.raises(FormatError, match="more than 200000 rows"):
        read_table(file.getvalue())


def test_no_written_text_is_a_formula():
    from openpyxl import load_workbook

    rows = [["q", answer] for answer in AWKWARD]
    sheet = load_workbook(io.BytesIO(write_table(HEADER, rows, "xlsx"))).active
    assert {cell.data_type for cell in sheet["B"]} == {"s"}
    assert [sheet["B2"].value, sheet["B3"].value] == ["=1+1", "- first point"]
    written = [row[1] for row in csv.reader(io.StringIO(write_table(HEADER, rows).decode()))]
    assert [cell for cell in written if cell.lstrip().startswith(tuple("=+-@"))] == ["-", "-5"]


def test_a_quoted_operator_keeps_its_quotes():
    assert cells(b"question,answer\nq,'+' adds\n") == [["q", "'+' adds"]]


def test_xlsx_never_cuts_a_text_short():
    with pytest.raises(FormatError, match="Row 2: A text is too long"):
        write_table(HEADER, [["q", "x" * 40_000]], "xlsx")


ANY_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=12)
ANSWERS = st.one_of(ANY_TEXT, st.text("'=+-@ \t\n\",;_x0", max_size=6))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(ANSWERS, max_size=5), st.sampled_from(["csv", "tsv"]))
def test_text_survives_csv(answers, kind):
    rows = [["q", answer] for answer in [*answers, *AWKWARD]]
    assert cells(write_table(HEADER, rows, kind)) == rows


@settings(derandomize=True, deadline=None, max_examples=5)
@given(st.lists(ANSWERS.filter(str.strip), min_size=60, max_size=60))
def test_text_survives_xlsx(answers):
    rows = [["q", answer] for answer in [*answers, *AWKWARD]]
    assert cells(write_table(HEADER, rows, "xlsx")) == rows


def test_empty_rows_at_the_end_count_towards_no_limit():
    table = read_table(b"question,answer\nq,a \n" + b",\n" * (limits.MAX_ROWS + 1))
    assert [row.cells for row in table.rows] == [["q", "a "]]


@pytest.mark.parametrize(("filler", "count"), [(b"\n", "MAX_ROWS"), (b",,", "MAX_CELLS")])
def test_a_file_padded_past_a_limit_is_refused(monkeypatch, filler, count):
    monkeypatch.setattr(limits, count, 100)
    with pytest.raises(FormatError, match="The table has more than"):
        read_table(filler * 101 + b"\nquestion,answer\n")


def test_a_small_number_in_a_workbook_reads_as_it_is_shown():
    assert read_table(write_table(HEADER, [["q", 0.00001]], "xlsx")).rows[0].cells == ["q", "0.00001"]


@pytest.mark.parametrize(
    ("language", "page", "word"),
    [
        ("fr", "cp1252", "Hélène"),
        ("ru", "cp1251", "Отражает"),
        ("pl", "cp1250", "Żółć"),
        ("tr", "cp1254", "ışığı"),
        ("el", "cp1253", "Νίκος"),
        ("ja", "cp932", "太陽の光"),
    ],
)
def test_a_code_page_is_read_by_the_language_and_never_in_silence(language, page, word):
    table = read_table(f"question,answer\nq,{word}\n".encode(page), language)
    assert table.rows[0].cells == ["q", word] and str(table.notes[0]).endswith(word)


def test_utf_8_is_never_doubted_however_odd_its_text():
    table = read_table("question,answer\nq,∑∫√≈±½☃☃ÃÃ\n".encode(), "ru")
    assert (table.rows[0].cells[1], table.notes) == ("∑∫√≈±½☃☃ÃÃ", [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("name\nИван Петров\n".encode("cp1251"), "CSV UTF-8"),
        (b"\n<!DOCTYPE html>\n<html><title>Log in, please</title>", "sign-in page"),
        (b'[[{"name":"Bo","response1":"a"}]]', "not a spreadsheet"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not a spreadsheet"),
    ],
    ids=range(4),
)
def test_what_is_no_table_in_the_language_is_refused(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_table(data)


def test_a_workbook_with_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 20)
    with pytest.raises(FormatError, match="million characters"):
        read_table(SAVED["xlsx"])


def test_the_sheets_that_are_not_read_are_named():
    assert str(read_table(SAVED["xlsx"]).notes[0]) == "Only the sheet “Answers” is read, and not: Cover."
