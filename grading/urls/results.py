from django.urls import path
from django.views.generic import TemplateView

pending = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("courses/<int:course_id>/gradebook/", pending, name="gradebook"),
    path("courses/<int:course_id>/compare/", pending, name="compare_course"),
    path("assignments/<int:assignment_id>/compare/", pending, name="compare_assignment"),
    path("questions/<int:question_id>/compare/", pending, name="compare_question"),
    path("assignments/<int:assignment_id>/finish/", pending, name="finish_assignment"),
    path("questions/<int:question_id>/finish/", pending, name="finish_question"),
    path("questions/<int:question_id>/insights/", pending, name="insights"),
    path("assignments/<int:assignment_id>/release/", pending, name="release"),
    path("assignments/<int:assignment_id>/regrades/", pending, name="regrades"),
    path("assignments/<int:assignment_id>/results/", pending, name="results"),
]
