"""What each column holds in a form or a plain sheet, where people choose the headers."""

import re
import unicodedata
from decimal import Decimal

from .cells import as_number, as_points, split_mark
from .headers import ABOUT_ATTEMPT, IDENTITY, ColumnRole, key, keys_of, role_of
from .table import Table

_SCORE_WORDS = "score|points?|pts|marks?|grade|note|nota|punkte|punktzahl|nilai|skor|poin"
_WHOSE = r"(?:q|question|frage|soal|no)?\W{0,3}(\d{1,3})"
_OUT_OF = r"(?:(?:[(\[/]|out of|sur|von|dari|max)[^\d]{0,10}(?P<points>[\d.,]{1,9})\D{0,10})?"
# "Score", "Q2 score" or "Mark 2 (out of 5)"
_MARK = re.compile(rf"(?:{_WHOSE}[ _:–-]*)?(?:{_SCORE_WORDS})[ _]*(?:{_WHOSE})?? ?{_OUT_OF}", re.IGNORECASE)
_TOTAL = re.compile(rf"total ?{_OUT_OF}", re.IGNORECASE)
_COMMENT_WORDS = "feedback|comments?|commentaires?|komentar|masukan|umpan balik"
_AFFIXES = [
    (role, re.compile(pattern, re.IGNORECASE | re.DOTALL))
    for role, words in ((ColumnRole.SCORE, _SCORE_WORDS), (ColumnRole.COMMENT, _COMMENT_WORDS))
    for pattern in (rf"(.+)\[(?:{words})\]", rf"(?:{words})\s?[-–:_ ](.+)", rf"(.+)[ _(](?:{words})\)?")
]
NEVER_ANSWERS = keys_of(
    "no, nr, n°, institution, department, phone, mobile phone, city/town, country, last access, "
    "notes, remarks, start time, started, started on, duration, time taken, quiz feedback, "
    "grade posted time, last modified time, heure de début, heure de la dernière modification, "
    "startzeit, waktu mulai"
)


def _match(pattern: re.Pattern[str], header: str) -> re.Match[str] | None:
    """Brackets and digits may be typed full-width, and spaces without a break."""
    return pattern.fullmatch(unicodedata.normalize("NFKC", header))


def about(header: str) -> tuple[ColumnRole, str] | None:
    """For "Q1 [Score]" or "Feedback - Q1": what the column holds, and the key of its question."""
    for role, pattern in _AFFIXES:
        if len(header) < 2000 and (match := pattern.fullmatch(header)):
            return role, key(match[1])
    return None


def mark_header(header: str) -> tuple[int | None, Decimal | None]:
    """For "Q2 mark (out of 5)": the question's number and its points, where they are given."""
    match = _match(_MARK, header)
    number = match and (match[1] or match[2])
    return int(number) if number else None, as_points(match["points"] or "") if match else None


def total_points(header: str) -> Decimal | None:
    """For "Grade/10.00" or "Total (out of 10)"."""
    match = _match(_TOTAL, header)
    return as_points((match["points"] or "") if match else header.partition("/")[2])


def holds_marks(table: Table, column: int) -> bool:
    """The cells are read too, since "Note" is a remark in English and a mark in French."""
    if not _match(_MARK, table.header[column]):
        return False
    cells = [cell for row in table.rows[:50] if (cell := row.cells[column].strip())]
    return 2 * sum(as_number(split_mark(cell)[0]) is not None for cell in cells) >= len(cells)


def form_roles(table: Table) -> list[ColumnRole]:
    """Any column that is not about the student, or about another column, is a question."""
    titles = {key(header) for header in table.header}
    roles = []
    for column, header in enumerate(table.header):
        role, affix = _own_role(header, titles), about(header)
        if role in ABOUT_ATTEMPT or role in (ColumnRole.SCORE, ColumnRole.COMMENT):
            roles.append(role)
        elif key(header) in NEVER_ANSWERS or role == ColumnRole.ROLE or header in ("", "#"):
            roles.append(ColumnRole.IGNORED)
        elif _match(_TOTAL, header):
            roles.append(ColumnRole.TOTAL)
        elif key(header) in ("points", "marks") or holds_marks(table, column):
            roles.append(ColumnRole.SCORE)
        elif affix and titles & {affix[1], f"{affix[1]}1", f"{affix[1]}2"}:
            roles.append(ColumnRole.IGNORED if _own_role(affix[1], titles) in ABOUT_ATTEMPT else affix[0])
        else:
            roles.append(ColumnRole.ANSWER)
    # One bare "Score" among several questions, or before the first, is their total.
    for role, instead in ((ColumnRole.SCORE, ColumnRole.TOTAL), (ColumnRole.COMMENT, ColumnRole.IGNORED)):
        bare = [n for n, header in enumerate(table.header) if roles[n] == role and _is_bare(header)]
        if len(bare) == 1 and (
            roles.count(ColumnRole.ANSWER) > 1 or ColumnRole.ANSWER not in roles[: bare[0]]
        ):
            roles[bare[0]] = instead
    return roles


def _own_role(header: str, titles: set[str]) -> ColumnRole:
    """Microsoft Forms puts a digit after a title that clashes with one of its own."""
    stem = key(header)[:-1]
    if key(header).endswith(("1", "2")) and stem in titles and role_of(stem) in IDENTITY:
        return role_of(stem)
    return role_of(header)


def _is_bare(header: str) -> bool:
    """Whether a mark's or a comment's header names no question."""
    return mark_header(header)[0] is None if _match(_MARK, header) else not about(header)
