from django.urls import path
from django.views.generic import TemplateView

pending = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("questions/<int:question_id>/review/", pending, name="review"),
    path("questions/<int:question_id>/answers/", pending, name="answers"),
    path("answers/<int:answer_id>/", pending, name="answer"),
    path("submissions/<int:submission_id>/", pending, name="submission"),
    path("assignments/<int:assignment_id>/markers/", pending, name="markers"),
    path("questions/<int:question_id>/marking/", pending, name="marking_settings"),
    path("questions/<int:question_id>/try/", pending, name="try_question"),
]
