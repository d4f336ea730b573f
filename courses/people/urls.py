from django.urls import path

from courses.people.views import inviting, joining, people

urlpatterns = [
    path("courses/<int:course_id>/people/", people.people, name="people"),
    path("courses/<int:course_id>/people/invite/", inviting.invite_people, name="invite_people"),
    path("courses/<int:course_id>/people/<int:enrolment_id>/", people.person, name="person"),
    path("people/<int:enrolment_id>/invite/", inviting.invite_person, name="invite_person"),
    path("people/<int:enrolment_id>/drop/", people.drop_person, name="drop_person"),
    path("people/<int:enrolment_id>/restore/", people.restore_person, name="restore_person"),
    path("people/<int:enrolment_id>/detach/", people.detach_person, name="detach_person"),
    path("join/<slug:token>/", joining.invitation, name="invitation"),
]
