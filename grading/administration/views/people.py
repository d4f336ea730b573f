from django.contrib import messages
from django.db.models import Exists, OuterRef, Q
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from courses.access import Request, require_admin
from courses.accounts.links import absolute, reset_path
from courses.models import Answer, Enrolment, User
from courses.models.people import sort_key
from courses.pages.paging import page_of
from courses.pages.refusals import reporting_refusal
from courses.people.forms import SearchForm, matching
from grading.administration import accounts as actions
from grading.administration import personal_data
from grading.administration.forms import AccountForm, ConfirmForm
from grading.administration.personal_data import Person, enrolments_of
from grading.administration.wiping import wipe_after_commit


def _account(request: Request, user_id: int) -> User:
    require_admin(request)
    return get_object_or_404(User, pk=user_id)


def _person(request: Request, user_id: int | None = None, enrolment_id: int | None = None) -> Person:
    require_admin(request)
    if user_id is not None:
        return _account(request, user_id)
    enrolment = get_object_or_404(Enrolment, pk=enrolment_id)
    return enrolment.user or enrolment


@require_GET
def accounts(request: Request) -> HttpResponse:
    require_admin(request)
    form = SearchForm(request.GET)
    words = form.words()
    by_enrolment = Exists(Enrolment.objects.filter(matching(words), user=OuterRef("pk")))
    own = Q(
        *(
            Q(sort_name__contains=sort_key(word)) | Q(username__icontains=word) | Q(email__icontains=word)
            for word in words
        )
    )
    found = User.objects.filter(own | by_enrolment) if words else User.objects.all()
    page = page_of(request, found.order_by("sort_name", "pk"))
    return render(request, "grading/administration/accounts.html", {"form": form, "page": page})


@require_GET
def people_without_accounts(request: Request) -> HttpResponse:
    require_admin(request)
    form = SearchForm(request.GET)
    found = Enrolment.objects.filter(matching(form.words()), user=None).prefetch_related("course")
    page = page_of(request, found)
    return render(request, "grading/administration/without_accounts.html", {"form": form, "page": page})


def account(request: Request, user_id: int) -> HttpResponse:
    account = _account(request, user_id)
    form = AccountForm(request.POST or None, account)
    with reporting_refusal(request):
        if form.is_valid():
            actions.edit_account(request.user, account, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("admin_account", account.pk)
    context = {"account": account, "form": form, "enrolments": enrolments_of(account)}
    return render(request, "grading/administration/account.html", context)


@require_POST
def activate(request: Request, user_id: int, active: bool) -> HttpResponse:
    account = _account(request, user_id)
    with reporting_refusal(request):
        actions.set_active(request.user, account, active)
    return redirect("admin_account", account.pk)


@require_POST
def reset_link(request: Request, user_id: int) -> HttpResponse:
    account = _account(request, user_id)
    context = {"account": account, "link": absolute(request, reset_path(account))}
    return render(request, "grading/administration/reset_link.html", context)


@require_GET
def export(request: Request, **who: int) -> HttpResponse:
    return JsonResponse(
        personal_data.export(_person(request, **who)),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="personal-data.json"'},
    )


def erase(request: Request, **who: int) -> HttpResponse:
    person = _person(request, **who)
    form = ConfirmForm(request.POST or None, str(person))
    with reporting_refusal(request):
        if form.is_valid():
            personal_data.erase(request.user, person)
            wipe_after_commit(request)
            messages.success(request, _("The person’s data is erased."))
            return redirect("admin_accounts" if isinstance(person, User) else "admin_without_accounts")
    enrolments = enrolments_of(person)
    alike = Q(sort_name__in=enrolments.values("sort_name")) | Q(
        email__in=enrolments.exclude(email="").values("email")
    )
    context = {
        "person": person,
        "form": form,
        "enrolments": enrolments,
        "answers": Answer.objects.filter(submission__enrolment__in=enrolments, is_current=True).count(),
        "namesakes": Enrolment.objects.filter(alike)
        .exclude(pk__in=enrolments)
        .prefetch_related("course")[:20],
    }
    return render(request, "grading/administration/erase.html", context)
