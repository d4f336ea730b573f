"""Each flag in a teacher's words."""

from django.utils.translation import gettext_lazy as _

from grading.scoring.types import Flag

FLAG_LABELS = {
    Flag.NEGATION: _("A negation differs"),
    Flag.NUMBER: _("A number or unit differs"),
    Flag.SYMBOL: _("A symbol or operator differs"),
    Flag.CHANGED_WORD: _("A key word differs"),
    Flag.SWAPPED: _("The order or the roles are swapped"),
    Flag.KEYWORDS: _("Only a list of keywords"),
    Flag.HEDGE: _("Several guesses in one answer"),
    Flag.ECHO: _("Repeats the question"),
    Flag.CONTRADICTION: _("May contradict the reference"),
    Flag.CONFLICT: _("Equal answers have different marks"),
    Flag.DISPUTED: _("The language model and the scorer disagree"),
    Flag.ASIDE: _("Unusual words may have misled the language model"),
}
# A person must read what a language model's flags point to, so those cannot be switched off.
MUTABLE_FLAGS = [flag for flag in FLAG_LABELS if flag not in (Flag.DISPUTED, Flag.ASIDE)]
