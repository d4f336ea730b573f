from django.urls import path

from grading.rubrics import views

urlpatterns = [
    path("questions/<int:question_id>/review/comments/", views.saved_comments, name="rubric"),
    path("comments/<int:comment_id>/", views.edit_comment, name="edit_comment"),
    path("comments/<int:comment_id>/retire/", views.retire_comment, name="retire_comment"),
]
