"""From an uploaded file to an image that is safe to serve: only its pixels are kept, the right way up."""

from io import BytesIO
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps, UnidentifiedImageError

from courses.figures.limits import LONGEST_SIDE, MAX_MEGAPIXELS, check_size

FORMATS = ["PNG", "JPEG", "GIF", "WEBP"]
PHOTO_FORMATS = ["JPEG", "MPO"]  # phones save a JPEG with a second, hidden picture
LARGEST_DRAWING = 2**20  # bytes. A larger PNG is a photo, which would load slowly on a phone


class CleanImage(NamedTuple):
    data: bytes
    content_type: str


def clean_image(data: bytes) -> CleanImage:
    """Raises a ValidationError that names the cause. Size and pixels are checked before any decoding."""
    check_size(len(data))
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            _check_header(image)
            return _encode(_upright_pixels(image), is_photo=image.format in PHOTO_FORMATS)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        if b"<svg" in data[:2000]:
            raise ValidationError(
                _("An SVG file can hold a program. Save it as PNG, then add that.")
            ) from None
        raise ValidationError(_("This file is not a PNG, JPEG, GIF or WebP image.")) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise ValidationError(_("This image is damaged. Save it again, then add it.")) from None


def _too_many_pixels() -> ValidationError:
    message = _("This image has more than %(limit)s million pixels. Make it smaller.")
    return ValidationError(message % {"limit": MAX_MEGAPIXELS})


def _check_header(image: Image.Image) -> None:
    if image.width * image.height > MAX_MEGAPIXELS * 10**6:
        raise _too_many_pixels()
    if image.format not in PHOTO_FORMATS and getattr(image, "is_animated", False):
        raise ValidationError(_("This image moves. Add a still image instead."))


def _upright_pixels(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would turn white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    # A new image has no metadata. A white one keeps black lines visible on a dark page.
    pixels = Image.new("RGB", image.size, "white")
    pixels.paste(image, mask=image if image.mode == "RGBA" else None)
    return pixels


def _encode(image: Image.Image, is_photo: bool) -> CleanImage:
    if not is_photo:
        image.save(drawing := BytesIO(), "PNG")
        if drawing.tell() <= LARGEST_DRAWING:
            return CleanImage(drawing.getvalue(), "image/png")
    image.save(photo := BytesIO(), "JPEG", quality=88, subsampling="4:4:4")
    return CleanImage(photo.getvalue(), "image/jpeg")
