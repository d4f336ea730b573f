"""What staff read when a call fails."""

from django.utils.translation import gettext_lazy as _

from grading.scoring.opinion.server import Fault

DAY_LIMIT = "day-limit"
OWN_ERROR = "own-error"

FAULT_LABELS = {
    Fault.UNREACHABLE: _("The model’s server cannot be reached."),
    Fault.CERTIFICATE: _("The certificate of the model’s server is not trusted."),
    Fault.TIMEOUT: _("The model took too long."),
    Fault.BUSY: _("The model’s server is busy, or its quota is used up."),
    Fault.SERVER_ERROR: _("The model’s server had an error."),
    Fault.WRONG_KEY: _("The model’s server refused the key. An admin must check it."),
    Fault.NOT_FOUND: _("The server does not know this address or model. An admin must check them."),
    Fault.REDIRECT: _("The server points to another address, which is not followed. An admin must check it."),
    Fault.REJECTED: _("The server rejected the request. The text may be too long for the model."),
    Fault.REFUSED: _("The model refused to reply."),
    Fault.CUT_OFF: _("The model’s reply was cut off."),
    Fault.TOO_LARGE: _("The model’s reply was too large."),
    Fault.INVALID: _("The model’s reply was not in the right form."),
    DAY_LIMIT: _("The site has used all its calls for today. The count starts again at midnight UTC."),
    OWN_ERROR: _("Shortmark failed while it asked the model. An admin can find the cause in the log."),
}
