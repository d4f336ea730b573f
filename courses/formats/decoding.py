"""A file's bytes as text."""

import math
import re
from itertools import islice

from .messages import FormatError, Message, gettext_noop, say

MOST_CHAOS = 0.2  # charset-normalizer's own default
_UNICODE = ("utf_8", "utf_16")
# What a spreadsheet program saves as plain "CSV", by the language of its computer. Elsewhere it is cp1252.
_LANGUAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg kk mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "cp950": "zh",
    "gb18030": "zh",
}


def decode(data: bytes, language: str) -> tuple[str, Message | None]:
    """The text and, unless it is Unicode, a request to check it: nothing in a file names its code page."""
    from charset_normalizer import from_bytes

    pages = [page for page, codes in _LANGUAGES.items() if language[:2].lower() in codes.split()]
    matches = from_bytes(data, threshold=math.inf, cp_isolation=[*_UNICODE, *(pages or ["cp1252"])])
    # Valid Unicode is no accident, however odd a formula or a program looks as prose.
    best = min(matches, key=lambda match: match.encoding not in _UNICODE, default=None)
    if best is not None and best.encoding in _UNICODE:
        return str(best), None
    if best is None or best.chaos > MOST_CHAOS:
        raise FormatError(
            gettext_noop("The letters in this file cannot be read. Save it as “CSV UTF-8” or xlsx.")
        )
    template = gettext_noop(
        "The file is not in UTF-8, so its letters are a guess. "
        "If these words look wrong, save it as “CSV UTF-8” or xlsx: %(words)s"
    )
    words = islice((word[0] for word in re.finditer(r"[^\s,;\"]+", str(best)) if not word[0].isascii()), 50)
    return str(best), say(template, words=" ".join(dict.fromkeys(words)))
