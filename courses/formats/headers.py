"""The names under which a column is known, in any case, spacing or accents."""

import unicodedata
from enum import StrEnum


class Role(StrEnum):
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
    CREDIT = "credit"
    MAX_SCORE = "max_score"
    STEP = "step"
    WORD_LIMIT = "word_limit"
    CASE_SENSITIVE = "case_sensitive"
    ANSWER = "answer"
    SCORE = "score"
    TOTAL = "total"
    COMMENT = "comment"


IDENTITY = frozenset(
    {Role.NAME, Role.FIRST_NAME, Role.LAST_NAME, Role.EMAIL, Role.NUMBER, Role.LMS_ID, Role.LOGIN}
)
ABOUT_PERSON = IDENTITY | {Role.SECTION}
ABOUT_ATTEMPT = ABOUT_PERSON | {Role.ATTEMPT, Role.TIME, Role.STATUS, Role.TOTAL}
ABOUT_QUESTION = frozenset({Role.QUESTION, Role.QUESTION_ID, Role.REFERENCE, Role.MAX_SCORE})
ABOUT_ANSWER = frozenset({Role.ANSWER, Role.SCORE, Role.COMMENT})
SETTINGS = frozenset({Role.ASSIGNMENT, Role.STEP, Role.WORD_LIMIT, Role.CASE_SENSITIVE, Role.CREDIT})


def key(header: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header[:200]).casefold()))


def keys_of(names: str) -> frozenset[str]:
    return frozenset(map(key, names.split(",")))


_SUMMARIES = keys_of(
    "total, totals, grand total, average, overall average, class average, points possible, "
    "moyenne, rata-rata, jumlah, summe, gesamt, durchschnitt"
)


def is_summary(name: str) -> bool:
    """Whether it names a row that sums up the others."""
    return len(name) < 20 and key(name) in _SUMMARIES


_OTHER_NAMES = {
    Role.NAME: "student, student name, full name, your name, pupil, learner, nom complet, étudiant, "
    "élève, nama, nama lengkap, siswa, mahasiswa, nama siswa, nama mahasiswa, nama peserta didik",
    Role.FIRST_NAME: "given name, forename, prénom, vorname, nama depan",
    Role.LAST_NAME: "surname, family name, nom, nom de famille, nachname, nama belakang, nama akhir",
    Role.EMAIL: "email address, mail, student email, courriel, adresse de courriel, adresse e-mail, "
    "adresse de messagerie, e-mail-adresse, surel, alamat surel, alamat email",
    Role.NUMBER: "id, id number, student id, student no, number, sis id, sis user id, numéro d’étudiant, "
    "numéro étudiant, numéro d’identification, matrikelnummer, id-nummer, nim, nis, nisn, nomor id, "
    "nomor induk, no induk",
    Role.LMS_ID: "canvas id, canvas user id",
    Role.LOGIN: "username, sis login id, login id, nom d’utilisateur, anmeldename, nama pengguna",
    Role.SECTION: "sections, section names, group, groups, class, groupe, groupes, classe, "
    "gruppen, kelas, grup",
    Role.ROLE: "roles, peran",
    Role.ATTEMPT: "tentative",
    Role.TIME: "timestamp, date, submitted, completed, completion time, heure de fin, horodateur, terminé, "
    "terminée, beendet, zeitstempel, fertigstellungszeit, selesai, cap waktu, waktu selesai",
    Role.STATUS: "state, état, statut",
    Role.ASSIGNMENT: "devoir, tugas",
    Role.QUESTION_ID: "question number, question no",
    Role.QUESTION: "question text, prompt, frage, pertanyaan, soal",
    Role.REFERENCE: "references, reference answer, reference answers, model answer, right answer, "
    "correct answer, réponse de référence, kunci jawaban, jawaban acuan",
    Role.MAX_SCORE: "max points, maximum, maximum score, points possible, out of, barème, poin maksimum",
    Role.ANSWER: "student answer, response, réponse, antwort, jawaban",
    Role.SCORE: "mark, grade, nilai",
    Role.TOTAL: "total score, total points, overall score",
    Role.COMMENT: "comments, feedback, commentaire, komentar",
}
_ROLES = {name: role for role in Role for name in {key(role), *keys_of(_OTHER_NAMES.get(role, role))}}


def role_of(header: str) -> Role:
    return _ROLES.get(key(header), Role.IGNORED)
