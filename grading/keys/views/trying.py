"""Try answers, for a question with a key. It scores at once and stores nothing."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from courses import keys
from courses.access import Request
from courses.models import Question
from courses.models.assignments import MAX_TEXT, Kind
from courses.pages.fields import TextField
from grading.keys.wording import verdict_on

MOST_TRIED = 100


class TrialsForm(forms.Form):
    text = TextField(
        label=_("Trial answers, one on each line"),
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 5, "autofocus": True}),
    )

    def clean_text(self) -> str:
        if len(self.texts()) > MOST_TRIED:
            raise forms.ValidationError(
                _("Try at most %(most)s answers at a time."), params={"most": MOST_TRIED}
            )
        return self.cleaned_data["text"]

    def texts(self) -> list[str]:
        return [line.strip() for line in self.cleaned_data["text"].split("\n") if line.strip()]


def try_key(request: Request, question: Question) -> HttpResponse:
    language, chosen = request.course.language, request.POST.getlist("option")
    context: dict[str, object] = {"question": question}
    if question.kind == Kind.CHOICE:
        texts = [keys.text_of_choice(question, chosen)] if chosen else []
        context |= {
            "options": keys.options_for(question, None),
            "several": keys.allows_several(question),
            "chosen": chosen,
        }
    else:
        context["form"] = form = TrialsForm(request.POST or None)
        texts = form.texts() if form.is_valid() else []
    context["trials"] = [verdict_on(question, text, language) for text in texts]
    return render(request, "grading/keys/try.html", context)
