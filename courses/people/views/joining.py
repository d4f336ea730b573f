"""The page behind an invitation's link."""

from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from courses.access import Request, require_full_session
from courses.accounts.forms import NewAccountForm
from courses.models import Invitation
from courses.models.invitations import digest_of
from courses.pages.refusals import reporting_refusal
from courses.people.actions.invitations import join, join_with_new_account


@login_not_required
@sensitive_post_parameters()
def invitation(request: Request, token: str) -> HttpResponse:
    found = (
        Invitation.objects.usable()
        .filter(digest=digest_of(token))
        .select_related("enrolment__course")
        .first()
    )
    if not found:
        return render(request, "account/invitation_gone.html", status=404)
    course_page = reverse("course", args=[found.enrolment.course_id])
    form = NewAccountForm(request.POST or None, address=found.address)
    with reporting_refusal(request):
        if request.user.is_authenticated and request.method == "POST":
            require_full_session(request)
            join(found, request.user)
            return redirect(course_page)
        if form.is_valid():
            chosen = form.cleaned_data
            user = join_with_new_account(found, chosen["password"], chosen.get("username", ""))
            welcome = _("Your account is ready. Next time, sign in as %(name)s.")
            messages.success(request, welcome % {"name": user.email or user.username})
            return perform_login(request, user, redirect_url=course_page)
    return render(request, "account/invitation.html", {"invitation": found, "form": form})
