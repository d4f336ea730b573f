from django.urls import include, path

from grading.lti.entering import views as entering
from grading.lti.launches import views as launches
from grading.lti.linking import views as linking
from grading.lti.platforms.views import admin, public

PLATFORM = "admin/lms/<int:platform_id>/"

urlpatterns = [
    path("admin/lms/", admin.platforms, name="admin_platforms"),
    path("admin/lms/new/", admin.new_platform, name="admin_new_platform"),
    path("admin/lms/key/", admin.replace_key, name="admin_replace_key"),
    path(PLATFORM, admin.platform, name="admin_platform"),
    path(PLATFORM + "remove/", admin.remove_platform, name="admin_remove_platform"),
    path("admin/accounts/<int:user_id>/disconnect/", admin.disconnect_account, name="admin_disconnect"),
    path("lti/keys/", public.public_keys, name="lti_keys"),
    path("lti/canvas.json", public.canvas, name="lti_canvas"),
    path("lti/register/<slug:token>/", public.register, name="lti_register"),
    path("lti/login/", launches.login, name="lti_login"),
    path("lti/launch/", launches.launch, name="lti_launch"),
    path("lti/choose/", launches.launch, name="lti_choose"),
    path("lti/resume/", launches.resume, name="lti_resume"),
    path("lti/enter/", entering.enter, name="lti_enter"),
    path("lti/code/", linking.account_code, name="lti_code"),
    path("courses/<int:course_id>/settings/lms/", linking.course_link, name="lti_course"),
    path("", include("grading.lti.grades.urls")),
    path("", include("grading.lti.roster.urls")),
]
