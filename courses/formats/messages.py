"""What the readers tell people, kept as a template and its parameters so that a page can translate it."""

from dataclasses import dataclass, field


def gettext_noop(template: str) -> str:
    return template


@dataclass(frozen=True, slots=True)
class Message:
    template: str
    params: dict[str, object] = field(default_factory=dict)
    row: int | None = None  # as a spreadsheet numbers it

    def __str__(self) -> str:
        text = self.template % self.params
        return text if self.row is None else IN_ROW % {"row": self.row, "text": text}


IN_ROW = gettext_noop("Row %(row)s: %(text)s")


def say(template: str, row: int | None = None, **params: object) -> Message:
    """A message of one line, however long the cells that it quotes."""
    return Message(template, {name: _brief(value) for name, value in params.items()}, row)


def _brief(value: object) -> str:
    text = " ".join(str(value).split())
    return text if len(text) <= 100 else text[:99] + "…"


class FormatError(Exception):
    """A file, or one row of it, cannot be used. `str()` names the row and the cause in English."""

    def __init__(self, template: str, row: int | None = None, **params: object) -> None:
        self.message = say(template, row, **params)
        super().__init__(str(self.message))
