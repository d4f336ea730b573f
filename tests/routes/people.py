from courses.accounts.links import reset_path
from courses.models import Enrolment
from courses.people.actions.invitations import make_links
from tests.cast import add_user
from tests.routes.route import ANYONE, INSTRUCTOR, SIGNED_IN, Route


def invitation(cast):
    newcomer = Enrolment.objects.create(course=cast.course, name="Nadia")
    [(_, path)] = make_links(cast.course, Enrolment.objects.filter(pk=newcomer.pk))
    return {"token": path.split("/")[-2]}


def reset_link(cast):
    uidb36, _, key = reset_path(add_user("forgetful")).split("/")[-2].partition("-")
    return {"uidb36": uidb36, "key": key}


ROUTES = {
    "account": Route(SIGNED_IN),
    "held_forms": Route(SIGNED_IN),
    "account_login": Route(ANYONE),
    "account_logout": Route(ANYONE, post_only=True),
    "account_change_password": Route(SIGNED_IN),
    "account_reset_password": Route(ANYONE),
    "account_reset_password_done": Route(ANYONE),
    "account_reset_password_from_key": Route(ANYONE, prepare=reset_link),
    "provider_sign_in": Route(ANYONE, post_only=True),
    "openid_connect_callback": Route(ANYONE, prepare=lambda cast: {"provider_id": "login.example.org"}),
    "invitation": Route(ANYONE, prepare=invitation),
    "people": Route(INSTRUCTOR),
    "add_people": Route(INSTRUCTOR),
    "invite_people": Route(INSTRUCTOR),
    "person": Route(INSTRUCTOR),
    "invite_person": Route(INSTRUCTOR, post_only=True),
    "drop_person": Route(INSTRUCTOR, post_only=True),
    "restore_person": Route(INSTRUCTOR, post_only=True),
    "detach_person": Route(INSTRUCTOR, post_only=True),
}
