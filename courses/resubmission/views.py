import re

from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import Request
from courses.resubmission.held_forms import held_forms_of

# Fields that mean nothing to a reader. They are sent all the same.
BOOKKEEPING = re.compile(r"loaded-|seen|changes$|decision$|members$|out_of$|.*(-id|_FORMS)$")


def held_forms(request: Request) -> HttpResponse:
    """Discard posts here, which releases the form as sending it would."""
    if request.method == "POST":
        return redirect("held_forms")
    forms = held_forms_of(request)
    if not forms:
        return redirect("home")
    for form in forms:
        form["texts"] = [
            value for name, value in form["fields"] if value not in ("", "on") and not BOOKKEEPING.match(name)
        ]
    return render(request, "courses/resubmission/held_forms.html", {"forms": forms})
