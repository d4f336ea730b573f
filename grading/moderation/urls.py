from django.urls import path

from grading.moderation import views

urlpatterns = [
    path("assignments/<int:assignment_id>/markers/", views.markers, name="markers"),
    path("allocations/<int:allocation_id>/withdraw/", views.withdraw_allocation, name="withdraw_allocation"),
]
