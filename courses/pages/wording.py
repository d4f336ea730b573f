from django.utils.translation import gettext

from courses.formats.messages import IN_ROW, Message


def translated(message: Message) -> str:
    """What a reader of files has to say, in the user's language."""
    text = gettext(message.template) % message.params
    return text if message.row is None else gettext(IN_ROW) % {"row": message.row, "text": text}
