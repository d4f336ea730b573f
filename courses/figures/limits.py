"""docs/teachers/questions.md states these."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_MEGAPIXELS = 30
LONGEST_SIDE = 2000  # pixels. A larger image is scaled down


def size_refusal() -> str:
    return _("This file is larger than %(limit)s MB. Make it smaller.") % {"limit": MAX_MEGABYTES}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValidationError(size_refusal())
