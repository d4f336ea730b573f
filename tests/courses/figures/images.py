from io import BytesIO

from PIL import Image

from courses.figures.actions import add_figure
from courses.models.figures import figure_names


def encoded(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def picture(colour="red", size=(40, 20), format="PNG", **options):
    return encoded(Image.new("RGB", size, colour), format, **options)


def show_figure(question, colour="red"):
    """Puts a figure in the question, and returns its name."""
    markdown = add_figure(question.assignment.course, picture(colour), "A puddle")
    question.text += f"\n\n{markdown}"
    question.save(update_fields=["text"])
    [name] = figure_names(markdown)
    return name
