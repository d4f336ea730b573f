"""Keep one attempt for each student. Files are in no dependable order, so numbers and times decide."""

import re
from collections import defaultdict
from dataclasses import replace

from .contents import Attempt, Contents
from .headers import key
from .messages import FormatError, gettext_noop, say
from .people import Directory, has_only_name, name_key, namesake

Moment = tuple[int, ...]

_CLOCK = re.compile(r"(\d{1,2})[:h](\d\d)(?::(\d\d)(?:\.\d{1,9})?)?\s?(?:([ap])\.?\s?m)?", re.IGNORECASE)
_MONTHS = (
    ("jan",), ("feb", "fev"), ("mar", "mrz"), ("apr", "avr"), ("may", "mai", "mei"), ("jun", "juin"),
    ("jul", "juil"), ("aug", "aou", "agu"), ("sep",), ("oct", "okt"), ("nov",), ("dec", "dez", "des"),
)  # fmt: skip


def tell_namesakes_apart(contents: Contents, wanted: bool) -> None:
    """Rows of one name and no id are different people, unless the instructor says that they are one."""
    papers: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
    numbers = []
    for attempt in contents.attempts:
        known = papers[name_key(attempt.person.name)]
        is_unsure = has_only_name(attempt.person) and attempt.number is None
        texts = tuple(answer.text for answer in attempt.answers)
        numbers.append(known.setdefault(texts, len(known) + 1) if is_unsure else 1)
    if max(numbers, default=1) == 1:
        return
    contents.has_namesakes, contents.splits_namesakes = True, wanted
    if contents.splits_namesakes:
        contents.attempts = [
            replace(attempt, person=namesake(attempt.person, number))
            for attempt, number in zip(contents.attempts, numbers, strict=True)
        ]


def choose_attempts(contents: Contents, first: bool = False) -> None:
    """Leave each student's latest attempt, or their first, and report the others."""
    directory = Directory()
    by_person: dict[int, list[Attempt]] = defaultdict(list)
    for attempt in contents.attempts:
        try:
            by_person[directory.merge(attempt.person)].append(attempt)
        except FormatError as error:
            contents.skipped.append(error.message)
    # 10/5 may be October or May: a reading stands only if it fits every date in the file.
    times = {attempt.time for attempt in contents.attempts}
    readings = [{time: moment(time, day_first) for time in times} for day_first in (True, False)]
    readings = [each for each in readings if all(when[1] <= 12 for when in each.values() if when)]
    contents.people, contents.attempts = directory.people, []
    for place, attempts in by_person.items():
        person = directory.people[place]
        contents.has_other_attempts |= len(attempts) > 1
        picks = _picks(attempts, readings, first)
        chosen = attempts[min(picks) if first else max(picks)]
        if len(picks) > 1:
            contents.notes.append(
                say(
                    gettext_noop(
                        "The times of %(name)s’s attempts are unclear, so the order of the rows decides."
                    ),
                    chosen.person.row,
                    name=person.label,
                )
            )
        contents.attempts.append(replace(chosen, person=person))
        contents.skipped += [
            say(
                gettext_noop("Another attempt by %(name)s is used, in row %(other)s."),
                attempt.person.row,
                name=person.label,
                other=chosen.person.row,
            )
            for attempt in attempts
            if attempt is not chosen
        ]


def _picks(attempts: list[Attempt], readings: list[dict[str, Moment]], first: bool) -> set[int]:
    """The attempts that could be the one wanted."""
    places, pick = range(len(attempts)), min if first else max
    if all(attempt.number is not None for attempt in attempts):
        return {pick(places, key=lambda place: (attempts[place].number or 0, place))}
    if not readings or not all(readings[0][attempt.time] for attempt in attempts):
        return set(places)
    return {pick((each[attempts[place].time], place) for place in places)[1] for each in readings}


def moment(text: str, day_first: bool) -> Moment:
    """Year, month, day, hour, minute and second; or nothing. All of a file's times are in one zone."""
    clock = _CLOCK.search(text := text[:80])
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3]) if clock else (0, 0, 0)
    if clock and clock[4]:
        hour = hour % 12 + (12 if clock[4] in "pP" else 0)
    date = text[: clock.start()] if clock else text
    numbers = [int(number) for number in re.findall(r"\d+", date)]
    words = [key(word) for word in re.findall(r"[^\W\d]+", date)]
    months = [n for word in words for n, names in enumerate(_MONTHS, 1) if word.startswith(names)]
    match numbers:
        case [day, year] if months:
            month = months[-1]  # "mardi" comes before the month
        case [year, month, day] if year > 31:
            pass
        case [day, month, year]:
            day, month = (day, month) if day_first else (month, day)
        case _:
            return ()
    return year % 100, month, day, hour, minute, second
