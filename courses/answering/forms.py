"""What the answering page sends. It is read by hand, since a form's cost counts at a deadline."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from django.core.exceptions import BadRequest
from django.core.signing import BadSignature, Signer
from django.http import QueryDict

from courses import keys
from courses.models import Kind, Question, User

# Scripts written without spaces count each character. The page's script uses the same pattern.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
WORD = rf"[{_UNSPACED}]|[^\s{_UNSPACED}]+"
_SALT = "answering page"


def count_words(text: str) -> int:
    return len(re.findall(WORD, text))


@dataclass(frozen=True)
class TypedAnswer:
    text: str
    base: int  # the version of the draft that the student was editing


@dataclass(frozen=True)
class SentAnswers:
    user_id: int  # who loaded the page, which may not be who is signed in now
    page: str
    sequence: int
    entries: dict[int, TypedAnswer]  # by question
    edition: str  # of the questions on the page, if it says
    confirms_blank: bool  # the student was warned that every answer is blank


def _wording(question: Question) -> tuple[object, ...]:
    options = sorted(keys.options_for(question, None)) if question.kind == Kind.CHOICE else []
    return question.pk, question.text, question.kind, options, keys.allows_several(question)


def edition_of(questions: Iterable[Question]) -> str:
    """Changes when a question is added, deleted or reworded, so that no one hands in unaware of it."""
    return sha256(repr(sorted(map(_wording, questions))).encode()).hexdigest()[:16]


def page_token(user: User, page: str) -> str:
    """Names one loaded page and its user. It stands in for the CSRF token, which signing in again changes."""
    return Signer(salt=_SALT).sign(f"{user.pk}.{page}")


def _number(text: object) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", str(text)):
        raise BadRequest("Not a number.")
    return int(str(text))


def sent_text(data: QueryDict, question: str) -> str:
    """Without JavaScript, a choice arrives as one value for each chosen option."""
    if f"clear-{question}" in data:
        return ""
    text = "\n".join(sorted(filter(None, data.getlist(f"text-{question}"))))
    return text.replace("\r\n", "\n").replace("\0", "").rstrip()


def read_sent_answers(data: QueryDict) -> SentAnswers:
    """Each answer is `text-N` with `base-N`. Where two texts were shown, `keep-N` or `drop-N` chooses."""
    try:
        user_id, page = Signer(salt=_SALT).unsign(str(data.get("page"))).split(".")
    except BadSignature as error:
        raise BadRequest("Not sent by an answering page.") from error
    questions = [name.removeprefix("text-") for name in data if name.startswith("text-")]
    entries = {
        _number(n): TypedAnswer(sent_text(data, n), _number(data.get(f"keep-{n}", data.get(f"base-{n}"))))
        for n in questions
        if f"drop-{n}" not in data
    }
    sequence, edition = _number(data.get("sequence", 0)), str(data.get("edition", ""))
    return SentAnswers(int(user_id), page, sequence, entries, edition, data.get("hand_in") == "blank")
