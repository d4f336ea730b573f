from grading.lti.platforms.registration import new_registration_token
from grading.lti.tool_keys import current_key
from grading.models import LmsCourse, Platform
from tests.routes.administration import student_account
from tests.routes.route import ADMIN, ANYONE, INSTRUCTOR, SIGNED_IN, Route

URL = "https://lms.invalid"


def first_key(cast):
    current_key()


def linked_platform(cast):
    urls = dict.fromkeys(["site_url", "authorization_url", "token_url", "keys_url"], URL)
    platform, is_new = Platform.objects.get_or_create(name="Our LMS", issuer=URL, client_id="1", **urls)
    if is_new:
        platform.deployments.create(lms_id="1")
        platform.deployments.create(lms_id="2", is_accepted=False)
        link = LmsCourse.objects.create(platform=platform, course=cast.course, context_id="1", title="BIO")
        link.activities.create(assignment=cast.assignment)
    return {"platform_id": platform.pk}


def registration(cast):
    return {"token": new_registration_token(cast.admin, "Our LMS", URL)}


ROUTES = {
    "admin_platforms": Route(ADMIN, prepare=linked_platform),
    "admin_new_platform": Route(ADMIN),
    "admin_platform": Route(ADMIN, prepare=linked_platform),
    "admin_remove_platform": Route(ADMIN, prepare=linked_platform),
    "admin_replace_key": Route(ADMIN, post_only=True),
    "admin_disconnect": Route(ADMIN, post_only=True, prepare=student_account),
    "lti_keys": Route(ANYONE, prepare=first_key),
    "lti_canvas": Route(ANYONE),
    "lti_register": Route(ANYONE, prepare=registration),
    "lti_login": Route(ANYONE),
    "lti_launch": Route(ANYONE, post_only=True),
    "lti_choose": Route(ANYONE, post_only=True),
    "lti_resume": Route(ANYONE),
    "lti_enter": Route(ANYONE, post_only=True),
    "lti_code": Route(SIGNED_IN),
    "lti_course": Route(INSTRUCTOR, prepare=linked_platform),
}
