from django.urls import include, path
from django.views.generic import RedirectView

from courses.accounts.views import choose_language
from shortmark.health import health

urlpatterns = [
    path("health/", health, name="health"),
    path("admin/", RedirectView.as_view(pattern_name="admin_courses"), name="admin"),
    path("language/", choose_language, name="set_language"),
    path("", include("courses.accounts.urls")),
    path("", include("courses.people.urls")),
    path("", include("courses.assignments.urls")),
    path("", include("courses.answering.urls")),
    path("", include("courses.submissions.urls")),
    path("", include("grading.overview.urls")),
    path("", include("grading.review.urls")),
    path("", include("grading.keys.urls")),
    path("", include("grading.rubrics.urls")),
    path("", include("grading.opinions.urls")),
    path("", include("grading.corrections.urls")),
    path("", include("grading.moderation.urls")),
    path("", include("grading.calibration.urls")),
    path("", include("grading.second_marking.urls")),
    path("", include("grading.evidence.urls")),
    path("", include("grading.finishing.urls")),
    path("", include("grading.reports.urls")),
    path("", include("grading.copying.urls")),
    path("", include("grading.replay.urls")),
    path("", include("grading.results.urls")),
    path("", include("grading.practice.urls")),
    path("", include("grading.course_grades.urls")),
    path("", include("grading.administration.urls")),
    path("", include("grading.transfer.urls")),
    path("", include("grading.lti.urls")),
]
