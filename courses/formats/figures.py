"""The images of a question bank. Only what the file itself holds is taken: no address is ever fetched."""

import base64
import re
from collections.abc import Callable
from hashlib import sha256
from urllib.parse import quote, unquote

from .contents import Contents, FileFigure
from .limits import MAX_FIGURES
from .markdown import escaped
from .messages import gettext_noop, say

# What stands in a text until the figure is stored: its description, and its key in `Contents.figures`.
PLACEHOLDER = re.compile(r"!\[((?:\\.|[^\\\[\]]){0,1000})\]\(file:([0-9a-f]{24})\)")
MAX_DESCRIPTION = 500
_BASE = re.compile(r"^(\$IMS[-_]CC[-_]FILEBASE\$|\.{0,2}/)+")  # of a path in a zip


class Figures:
    """`load` gives the bytes at a path, or None."""

    def __init__(self, contents: Contents, load: Callable[[str], bytes | None]) -> None:
        self.contents, self.load = contents, load
        self._digests: dict[str, str] = {}

    def markdown(self, address: str, description: str) -> str:
        is_inline = address.startswith("data:")
        path = "" if is_inline else _BASE.sub("", unquote(address.partition("?")[0]))
        name = path.rpartition("/")[2][:100] or "image"
        shown = escaped(" ".join(description.split())[:MAX_DESCRIPTION] or name)
        if re.match("https?://", address, re.IGNORECASE):
            template = gettext_noop("The figure “%(name)s” is on another site. It becomes a link.")
            self.contents.skipped.append(say(template, name=address))
            return f"[{shown}]({quote(address, safe='%/:?=&#+,')})"
        if (source := path or address) not in self._digests:
            data = decoded(address.partition(",")[2]) if is_inline else self.load(path)
            self._digests[source] = self._keep(name, data)
        if not (digest := self._digests[source]):
            return rf"\[{shown}\]"
        if not description.strip():
            template = gettext_noop("The figure “%(name)s” has no description. Add one in its question.")
            self.contents.notes.append(say(template, name=name))
        return f"![{shown}](file:{digest})"

    def _keep(self, name: str, data: bytes | None) -> str:
        if not data:
            template = gettext_noop("The figure “%(name)s” is not in the file.")
            self.contents.skipped.append(say(template, name=name))
            return ""
        digest = sha256(data).hexdigest()[:24]
        if digest not in self.contents.figures and len(self.contents.figures) >= MAX_FIGURES:
            template = gettext_noop("The figure “%(name)s” is left out. A file may have %(limit)s. Split it.")
            self.contents.skipped.append(say(template, name=name, limit=MAX_FIGURES))
            return ""
        self.contents.figures.setdefault(digest, FileFigure(name, data))
        return digest


def decoded(text: str) -> bytes | None:
    try:
        return base64.b64decode(text)
    except ValueError:
        return None
