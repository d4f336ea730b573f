"""An admin's pages for the registered platforms and this site's key."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from courses.access import Request, require_admin
from courses.accounts.links import absolute
from courses.models import User
from grading.lti.addresses import ToolAddresses
from grading.lti.entering.disconnecting import disconnect
from grading.lti.platforms.actions import end_sessions_from
from grading.lti.platforms.forms import EditPlatformForm, PlatformForm, RegistrationAddressForm
from grading.lti.platforms.registration import new_registration_token
from grading.lti.tool_keys import published_keys, rotate_key
from grading.models import Platform


def platforms(request: Request) -> HttpResponse:
    require_admin(request)
    form = RegistrationAddressForm(request.POST or None)
    if form.is_valid():
        token = new_registration_token(request.user, **form.cleaned_data)
        context = {"link": absolute(request, reverse("lti_register", args=[token]))} | form.cleaned_data
        return render(request, "grading/lti/admin/registration_address.html", context)
    listed = Platform.objects.annotate(
        linked=Count("courses", distinct=True),
        waiting=Count("deployments", filter=Q(deployments__is_accepted=False), distinct=True),
    ).order_by("name", "pk")
    context = {"platforms": listed, "form": form, "keys": published_keys()}
    return render(request, "grading/lti/admin/platforms.html", context)


def new_platform(request: Request) -> HttpResponse:
    require_admin(request)
    form = PlatformForm(request.POST or None)
    if form.is_valid():
        messages.success(request, _("The LMS is registered."))
        return redirect("admin_platform", form.save().pk)
    context = {"form": form, "tool": ToolAddresses.of(request)}
    return render(request, "grading/lti/admin/new_platform.html", context)


def platform(request: Request, platform_id: int) -> HttpResponse:
    require_admin(request)
    platform = get_object_or_404(Platform, pk=platform_id)
    waiting = platform.deployments.filter(is_accepted=False)
    if "accept" in request.POST or "dismiss" in request.POST:
        waiting.filter(lms_id=request.POST.get("accept")).update(is_accepted=True)
        waiting.filter(lms_id=request.POST.get("dismiss")).delete()
        return redirect("admin_platform", platform.pk)
    title = platform.name
    form = EditPlatformForm(request.POST or None, instance=platform)
    if form.is_valid():
        if not form.save().is_active:
            end_sessions_from(platform)
        messages.success(request, _("The settings are saved."))
        return redirect("admin_platform", platform.pk)
    context = {"title": title, "form": form, "waiting": waiting, "tool": ToolAddresses.of(request)}
    return render(request, "grading/lti/admin/platform.html", context)


def remove_platform(request: Request, platform_id: int) -> HttpResponse:
    require_admin(request)
    platform = get_object_or_404(Platform, pk=platform_id)
    if request.method == "POST":
        end_sessions_from(platform)
        platform.delete()
        messages.success(request, _("The LMS is removed."))
        return redirect("admin_platforms")
    return render(request, "grading/lti/admin/remove_platform.html", {"platform": platform})


@require_POST
def replace_key(request: Request) -> HttpResponse:
    require_admin(request)
    rotate_key()
    messages.success(request, _("Shortmark now signs with a new key."))
    return redirect("admin_platforms")


@require_POST
def disconnect_account(request: Request, user_id: int) -> HttpResponse:
    require_admin(request)
    disconnect(get_object_or_404(User, pk=user_id))
    messages.success(request, _("The account is disconnected from the LMS."))
    return redirect("admin_account", user_id)
