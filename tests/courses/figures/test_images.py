import random
from contextlib import suppress
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, PngImagePlugin

from courses.figures.images import clean_image
from tests.courses.figures.images import encoded, picture

FORMATS = ["PNG", "JPEG", "GIF", "WEBP"]


def cleaned(data):
    return Image.open(BytesIO(clean_image(data).data))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(format):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Ines at home"
    photo = Image.new("RGB", (40, 20), "white")
    photo.paste("black", (0, 0, 20, 20))
    data = encoded(photo, format, exif=exif, comment="Ines at home")
    image = cleaned(data)
    assert b"Ines" in data
    assert b"Ines" not in clean_image(data).data
    assert (image.size, dict(image.getexif())) == ((20, 40), {})
    assert image.getpixel((10, 5))[0] < 20 < 235 < image.getpixel((10, 35))[0]


def test_a_drawing_keeps_its_pixels_and_nothing_else():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "the answer is B")
    clean = clean_image(picture("teal", pnginfo=notes) + b"<script>")
    assert clean == (picture("teal"), "image/png")


def test_transparent_parts_become_white_and_deep_grey_stays_grey():
    assert cleaned(encoded(Image.new("RGBA", (4, 4)))).getpixel((0, 0)) == (255, 255, 255)
    assert cleaned(encoded(Image.new("P", (4, 4)), "GIF", transparency=0)).getpixel((0, 0)) == (255, 255, 255)
    assert cleaned(encoded(Image.new("I;16", (4, 4), 128 * 256))).getpixel((0, 0)) == (128, 128, 128)


def test_a_large_image_is_scaled_down_and_a_heavy_one_becomes_a_jpeg():
    assert cleaned(picture(size=(4000, 100))).size == (2000, 50)
    noise = Image.frombytes("RGB", (700, 700), random.Random(0).randbytes(3 * 700 * 700))
    assert clean_image(encoded(noise)).content_type == "image/jpeg"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (lambda: b"%PDF-1.7", "not a PNG, JPEG, GIF or WebP"),
        (lambda: picture(format="TIFF"), "not a PNG, JPEG, GIF or WebP"),
        (lambda: picture(size=(400, 400))[:200], "damaged"),
        (lambda: picture() + bytes(10 * 2**20), "larger than 10 MB"),
        # Only the header is there, so these are refused before any pixel is read.
        (lambda: encoded(Image.new("1", (6000, 5001)))[:100], "30 million pixels"),
        (
            lambda: picture(format="GIF").replace(b"\x28\x00\x14\x00", b"\xff\xff\xff\xff"),
            "30 million pixels",
        ),
        (lambda: picture(format="GIF", save_all=True, append_images=[Image.new("RGB", (40, 20))]), "moves"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(ValidationError, match=cause):
        clean_image(make())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", FORMATS)
def test_a_file_with_damaged_bytes_is_refused_or_gives_a_sound_image(format):
    exif, chance = Image.Exif(), random.Random(0)
    exif[0x0112] = 6
    sound = picture(format=format, exif=exif)
    for _ in range(200):
        data = bytearray(sound)
        data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(ValidationError):
            assert cleaned(bytes(data[: chance.choice([None, chance.randrange(len(data))])])).load()
