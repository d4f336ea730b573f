from decimal import Decimal
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.pages.editing import EditForm
from courses.pages.fields import TextField
from grading.marks.fields import PointsOutOf
from grading.models import SavedComment

MOST_SAVED_COMMENTS = 50  # on offer for one question


class SavedCommentForm(EditForm, forms.ModelForm):
    text = TextField(label=_("Comment"), max_length=1000, widget=forms.Textarea({"rows": 2}))

    class Meta:
        model = SavedComment
        fields = ["text", "deduction"]

    def __init__(self, comment: SavedComment, data: Any = None) -> None:
        super().__init__(data, instance=comment)
        self.fields["deduction"] = PointsOutOf(
            comment.question, label=_("Points to take off"), required=False
        )

    @property
    def digest(self) -> str:
        """Of what the fields hold, to tell whether that is what was previewed."""
        return sha256(repr([field.data for field in self]).encode()).hexdigest()

    def clean_deduction(self) -> Decimal:
        return self.cleaned_data["deduction"] or Decimal(0)

    def clean(self) -> None:
        offered = self.instance.question.saved_comments.filter(is_retired=False)
        if not self.instance.pk and offered.count() >= MOST_SAVED_COMMENTS:
            message = _("A question can have %(most)s saved comments. Retire one first.")
            raise forms.ValidationError(message % {"most": MOST_SAVED_COMMENTS})
