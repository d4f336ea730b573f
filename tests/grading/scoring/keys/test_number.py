from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.keys import InvalidKey, NumberKey, Value, read_as, shown_number, stored_number

seeded = settings(derandomize=True, deadline=None, max_examples=300)
languages = st.sampled_from(["en", "fr", "id", "und", "de", "zz"])


def credit(text, value, unit="", language="en", tolerance="0"):
    return NumberKey([Value(value, tolerance)], unit).score(text, language).credit


@pytest.mark.parametrize(
    ("language", "value", "entries"),
    [
        (
            "en",
            "0.25",
            ".25|0,25|1/4|¼|25%|25 percent|2.5e-1|2.5×10⁻¹|a quarter|zero point two five|٠٫٢٥|= 0.25.",
        ),
        ("en", "-1500", "−1,500|- 1 500|minus one thousand five hundred|-1.5 thousand|-1'500.0|－１５００"),
        ("en", "2.5", "2 1/2|2½|two and a half|5 / 2|+2.50|५/२"),
        ("en", "1234567.5", "1,234,567.5|1.234.567,5|1 234 567,5|12,34,567.5"),
        ("en", "1024", "2^10|2**10|2¹⁰|one thousand and twenty-four"),
        ("en", "2012", "twenty twelve|two thousand twelve"),
        ("en", "24", "two dozen"),
        ("fr", "1.234", "1,234|1.2340"),
        ("fr", "71", "soixante et onze|soixante-onze"),
        ("fr", "2/3", "deux tiers|deux sur trois"),
        ("id", "1234", "1.234|seribu dua ratus tiga puluh empat"),
        ("id", "2.5", "dua setengah|dua koma lima|2,5"),
        ("und", "1234.5", "1.234,5|1,234.5"),
    ],
)
def test_every_form_of_the_value_is_right(language, value, entries):
    for entry in entries.split("|"):
        assert credit(entry, value, language=language) == 1, entry
        assert credit(entry, "7", language=language) == 0, entry


@pytest.mark.parametrize(
    ("language", "value", "unit", "right", "wrong"),
    [
        ("en", "1.2", "ms", "1200 microseconds|1200µs|0.0012 s|1.2", "12 ms|1.2 s|1.2 Ms"),
        ("en", "90", "min", "1 h 30|1h30|1 hour 30 minutes|an hour and a half|1.5 Hours", "half an hour"),
        ("en", "100", "°C", "212 °F|373.15 K|100C|100 degrees Celsius|100℃", "100 F|100 K"),
        ("en", "2", "C", "2000 mC|2 coulombs", "2 mC"),
        (
            "en",
            "9.8",
            "m/s²",
            "9.8 m/s^2|980 cm/s2|9.8 N/kg|9.8 m s-2|9.8 metres per second squared",
            "9.8 cm/s2",
        ),
        ("en", "4.2", "J/g/°C", "4200 J/kg/K", "4.2 J/kg/K"),
        ("en", "8", "Mb", "1 MB|8000 kb|1000 KB", "8 MB"),
        ("en", "25", "%", "25|25 %|25 per cent", "2.5%"),
        ("en", "5", "$", "$5|5 $|$ 5.00", "$6"),
        ("en", "3", "apples", "3 apples|three Apples", "4 apples"),
        ("fr", "72", "km/h", "20 m/s|20 mètres par seconde", "72 m/s"),
        ("id", "2", "jam", "120 menit|7200 detik", "2 hari"),
    ],
)
def test_units_are_converted(language, value, unit, right, wrong):
    for entry in right.split("|"):
        assert credit(entry, value, unit, language) == 1, entry
    for entry in wrong.split("|"):
        assert credit(entry, value, unit, language) == 0, entry


@pytest.mark.parametrize(
    "entry",
    [
        "five or six",
        "5 or 6",
        "5 6",
        "1,2,3",
        "1/0",
        "2+3",
        "5 kg",
        "5 bananas",
        "9^9^9^9",
        "1e9999",
        "?",
        "a",
        "5 dB",
        "5 m^9",
        "1 050/100",
        "1.2.3",
        "__import__('os')",
        "5" * 200,
        "5 rad",
    ],
)
def test_an_unreadable_entry_goes_to_a_person(entry):
    assert credit(entry, "5", "m") is None


def test_an_entry_that_could_be_right_in_another_reading_goes_to_a_person():
    assert credit("3,142", "3.142") is None
    assert credit("25%", "25") is None
    assert credit("1/4", "25", "%") is None
    assert credit("1.500", "1500", language="und") is None
    assert credit("1.500", "1.5", language="und") is None
    assert credit("1.500", "7", language="und") == 0
    assert credit("7 km", "7") is None


def test_a_difference_of_temperatures_is_not_converted_to_a_temperature():
    assert credit("2% degC", "1", "°C") is None


def test_the_tolerance_includes_its_ends_exactly():
    marks = [credit(text, "7.4", tolerance="0.05") for text in ("7.349", "7.35", "7.45", "7.451")]
    assert marks == [0, 1, 1, 0]
    assert [credit(text, "-200", tolerance="1%") for text in ("-202", "-197.9")] == [1, 0]
    assert credit("18446744073709551617", "2^64") == 0


def test_the_first_row_that_holds_the_value_decides():
    key = NumberKey([Value("10", "0.1"), Value("10", "1", 0.5)], "m", credit_without_unit=0.8)
    assert [tuple(key.score(text)) for text in ("10 m", "11 m", "11", "12 m", " ")] == [
        *((1, 0), (0.5, 1), (0.4, 1), (0, None), (0, None))
    ]


def test_a_student_sees_how_the_entry_is_read():
    assert read_as("1,200 ms", "en") == ["1200 ms"]
    assert read_as("deux et demi", "fr") == ["2,5"]
    assert read_as("1,200", "und") == ["1.2", "1200"]
    assert read_as("6.02 x 10^23", "en") == ["6.02e23"]
    assert read_as("lots", "en") == []


def test_an_instructor_is_asked_about_an_ambiguous_number():
    assert (stored_number("0,5 %", "fr"), stored_number("1.500", "id")) == ("0.5%", "1500")
    with pytest.raises(InvalidKey, match=r"Write 1\.5 or 1500\."):
        stored_number("1.500", "und")


@seeded
@given(
    st.fractions(-(10**9), 10**9, max_denominator=10**4)
    | st.integers(0, 10**6).map(lambda n: Fraction(n, 1000)),
    languages,
)
def test_a_stored_number_survives_its_editor_and_marks_itself_right(value, language):
    stored = stored_number(str(value), "en")
    shown = shown_number(stored, language)
    assert Fraction(stored) == value
    assert stored_number(shown, language) == stored
    assert credit(shown, stored, language=language) == 1
    assert credit(str(value + Fraction(1, 10**9)), stored, language=language) == 0


PIECES = [*"0159.,/^e-+ %½²π°C$'٣", "10", "000", " m", "s", " h ", " dB", " and ", "half", " million", "99"]


@settings(seeded, max_examples=1500)
@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
    languages,
    st.sampled_from(["", "s", "°C", "%"]),
)
def test_any_entry_gives_a_result_and_a_short_reading(text, language, unit):
    assert credit(text, "1", unit, language) in (0, 1, None)
    assert all(len(each) < 200 for each in read_as(text, language))


def test_an_angle_in_radians_needs_no_tolerance():
    assert [credit(text, "90", "°") for text in ("π/2 rad", "1.57 rad")] == [1, 0]
    assert credit("90°", "π/2", "rad") == 1
    assert credit(str(2**64 + 1), "2^64") == 0
