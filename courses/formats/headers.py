"""The names under which a column is known, in any case, spacing or accents."""

import unicodedata
from enum import StrEnum


class ColumnRole(StrEnum):
    """What a column holds."""

    IGNORED = "ignored"
    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "email"
    NUMBER = "student_number"
    LMS_ID = "lms_id"
    LOGIN = "login"
    SECTION = "section"
    ROLE = "role"
    ATTEMPT = "attempt"
    TIME = "time"
    STATUS = "status"
    ASSIGNMENT = "assignment"
    QUESTION_ID = "question_id"
    QUESTION = "question"
    REFERENCE = "reference"
    KIND = "kind"
    OPTIONS = "options"
    UNIT = "unit"
    SETTINGS = "settings"
    CREDIT = "credit"
    MAX_SCORE = "max_score"
    STEP = "step"
    WORD_LIMIT = "word_limit"
    CASE_SENSITIVE = "case_sensitive"
    RUBRIC = "rubric"
    MARKING_NOTES = "marking_notes"
    HIDE_RUBRIC = "hide_rubric"
    ANSWER = "answer"
    SCORE = "score"
    TOTAL = "total"
    COMMENT = "comment"
    MARK_KIND = "mark_kind"
    TICKS = "ticks"
    SERVED = "served"
    LMS_MAXIMUM = "lms_maximum"


IDENTITY = frozenset(
    {
        ColumnRole.NAME,
        ColumnRole.FIRST_NAME,
        ColumnRole.LAST_NAME,
        ColumnRole.EMAIL,
        ColumnRole.NUMBER,
        ColumnRole.LMS_ID,
        ColumnRole.LOGIN,
    }
)
ABOUT_PERSON = IDENTITY | {ColumnRole.SECTION}
ABOUT_ATTEMPT = ABOUT_PERSON | {ColumnRole.ATTEMPT, ColumnRole.TIME, ColumnRole.STATUS, ColumnRole.TOTAL}
ABOUT_QUESTION = frozenset(
    {ColumnRole.QUESTION, ColumnRole.QUESTION_ID, ColumnRole.REFERENCE, ColumnRole.MAX_SCORE}
)
ABOUT_ANSWER = frozenset({ColumnRole.ANSWER, ColumnRole.SCORE, ColumnRole.COMMENT})
ABOUT_RUBRIC = frozenset({ColumnRole.RUBRIC, ColumnRole.HIDE_RUBRIC})
ABOUT_KEY = frozenset({ColumnRole.KIND, ColumnRole.OPTIONS, ColumnRole.UNIT, ColumnRole.SETTINGS})
SETTINGS = frozenset(
    {
        ColumnRole.ASSIGNMENT,
        ColumnRole.STEP,
        ColumnRole.WORD_LIMIT,
        ColumnRole.CASE_SENSITIVE,
        ColumnRole.CREDIT,
        ColumnRole.MARKING_NOTES,
    }
)


def key(header: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header[:200]).casefold()))


def keys_of(names: str) -> frozenset[str]:
    return frozenset(map(key, names.split(",")))


_SUMMARIES = keys_of(
    "total, totals, grand total, average, overall average, class average, points possible, "
    "moyenne, rata-rata, jumlah, summe, gesamt, durchschnitt"
)


_YES = keys_of("yes, y, true, 1, x, oui, vrai, ya")


def is_yes(cell: str) -> bool:
    return key(cell) in _YES


def is_summary(name: str) -> bool:
    """Whether it names a row that sums up the others."""
    return len(name) < 20 and key(name) in _SUMMARIES


_OTHER_NAMES = {
    ColumnRole.NAME: "student, student name, full name, your name, pupil, learner, nom complet, étudiant, "
    "élève, nama, nama lengkap, siswa, mahasiswa, nama siswa, nama mahasiswa, nama peserta didik",
    ColumnRole.FIRST_NAME: "given name, forename, prénom, vorname, nama depan",
    ColumnRole.LAST_NAME: "surname, family name, nom, nom de famille, nachname, nama belakang, nama akhir",
    ColumnRole.EMAIL: "email address, mail, student email, courriel, adresse de courriel, adresse e-mail, "
    "adresse de messagerie, e-mail-adresse, surel, alamat surel, alamat email",
    ColumnRole.NUMBER: "id, id number, student id, student no, number, sis id, sis user id, numéro "
    "d’étudiant, numéro étudiant, numéro d’identification, matrikelnummer, id-nummer, nim, nis, nisn, nomor "
    "id, nomor induk, no induk",
    ColumnRole.LMS_ID: "canvas id, canvas user id",
    ColumnRole.LOGIN: "username, sis login id, login id, nom d’utilisateur, anmeldename, nama pengguna",
    ColumnRole.SECTION: "sections, section names, group, groups, class, groupe, groupes, classe, "
    "gruppen, kelas, grup",
    ColumnRole.ROLE: "roles, peran",
    ColumnRole.ATTEMPT: "tentative",
    ColumnRole.TIME: "timestamp, date, submitted, completed, completion time, heure de fin, horodateur, "
    "terminé, terminée, beendet, zeitstempel, fertigstellungszeit, selesai, cap waktu, waktu selesai",
    ColumnRole.STATUS: "state, état, statut, keadaan",
    ColumnRole.ASSIGNMENT: "devoir, tugas",
    ColumnRole.QUESTION_ID: "question number, question no",
    ColumnRole.QUESTION: "question text, prompt, frage, pertanyaan, soal",
    ColumnRole.REFERENCE: "references, reference answer, reference answers, model answer, "
    "right answer, correct answer, réponse de référence, kunci jawaban, jawaban acuan",
    ColumnRole.MAX_SCORE: "max points, maximum, maximum score, points possible, out of, "
    "barème, poin maksimum",
    ColumnRole.KIND: "question type, type de question, jenis soal",
    ColumnRole.OPTIONS: "choices, choix, pilihan",
    ColumnRole.UNIT: "unité, satuan",
    ColumnRole.MARKING_NOTES: "notes for markers",
    ColumnRole.ANSWER: "student answer, student’s answer, student response, student’s response, response, "
    "réponse, réponse de l’étudiant, réponse de l’élève, antwort, jawaban, jawaban siswa, jawaban mahasiswa",
    ColumnRole.SCORE: "mark, grade, nilai",
    ColumnRole.TOTAL: "total score, total points, overall score",
    ColumnRole.COMMENT: "comments, feedback, commentaire, komentar",
}
_ROLES = {name: role for role in ColumnRole for name in {key(role), *keys_of(_OTHER_NAMES.get(role, role))}}


def role_of(header: str) -> ColumnRole:
    return _ROLES.get(key(header), ColumnRole.IGNORED)
