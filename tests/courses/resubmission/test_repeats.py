import time
import zlib
from datetime import timedelta
from threading import Event

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from courses.answering import tasks
from courses.assignments.actions import questions
from courses.models import Assignment, Course, Question, SealedRecord, User
from courses.resubmission import records, repeats
from grading.models import Mark, Upload
from tests.cast import PASSWORD, add_mark
from tests.courses.resubmission.pages import browser_of, fill, open_page, twin_of
from tests.people import NEW_PASSWORD, hand_out, newcomer, sign_in, who
from tests.races import together
from tests.routes.transfer import FILE


@pytest.fixture
def teacher(cast):
    return browser_of(cast.instructor)


def new_question(teacher, cast):
    page = open_page(teacher, "new_question", cast.assignment)
    return fill(page, "Save", **{"text": "Why?", "references-0-text": "Because."})


def make_slip(teacher, cast):
    newcomer(cast.course)
    return fill(open_page(teacher, "invite_people", cast.course), "Make 1 slip")


def slip_on(page):
    return [code.text for code in BeautifulSoup(page.text, "html.parser").select(".slips code")]


def test_a_double_click_makes_one_question_and_says_so_once(cast, teacher):
    sent, impatient = new_question(teacher, cast), twin_of(teacher)
    teacher.post(*sent)
    assert impatient.post(*sent, follow=True).text.count("Question 2 is saved.") == 1
    assert Question.objects.count() == 2


def test_the_same_text_from_a_freshly_loaded_page_acts_again(cast, teacher):
    teacher.post(*new_question(teacher, cast))
    teacher.post(*new_question(teacher, cast))
    assert Question.objects.count() == 3


def test_other_text_from_the_same_page_acts(cast, teacher):
    address, data = new_question(teacher, cast)
    teacher.post(address, data)
    teacher.post(address, data | {"text": "How?"})
    assert Question.objects.count() == 3


def test_files_are_told_apart_by_their_content(cast, teacher):
    address, data = fill(open_page(teacher, "transfer", cast.course), "Preview")
    replies = [
        teacher.post(address, data | {"file": SimpleUploadedFile("a.csv", content)})
        for content in (FILE, FILE, FILE.replace(b"sun", b"air"))
    ]
    assert replies[0].url == replies[1].url != replies[2].url
    assert Upload.objects.count() == 2


def test_a_retry_after_a_crash_acts(cast, teacher, monkeypatch):
    sent, teacher.raise_request_exception = new_question(teacher, cast), False
    with monkeypatch.context() as patch:
        patch.setattr(questions, "_write_references", lambda *arguments: 1 / 0)
        assert teacher.post(*sent).status_code == 500
    teacher.post(*sent)
    assert Question.objects.count() == 2


def test_a_retry_after_an_invalid_form_acts(cast, teacher):
    page = open_page(teacher, "person", cast.course, cast.student)
    sent = fill(page, "Save", email=cast.classmate.email)
    assert "already belongs" in teacher.post(*sent).text
    cast.classmate.delete()
    assert "Saved." in teacher.post(*sent, follow=True).text


def test_an_act_whose_reply_cannot_be_stored_still_succeeds(cast, teacher, monkeypatch):
    def fail(*arguments):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(records, "store", fail)
    assert "Question 2 is saved." in teacher.post(*new_question(teacher, cast), follow=True).text


@pytest.mark.django_db(transaction=True)
def test_a_second_press_waits_for_the_first(cast, teacher, monkeypatch):
    sent, impatient = new_question(teacher, cast), twin_of(teacher)
    is_running, has_arrived = Event(), Event()
    add_question, lock = questions.add_question, repeats.lock

    def add_slowly(*arguments):
        is_running.set()
        assert has_arrived.wait(60)
        time.sleep(0.3)  # for a second press that does not wait to get ahead
        add_question(*arguments)

    def note_arrival(number):
        if is_running.is_set():
            has_arrived.set()
        return lock(number)

    monkeypatch.setattr(questions, "add_question", add_slowly)
    monkeypatch.setattr(repeats, "lock", note_arrival)
    replies = together(lambda: teacher.post(*sent), lambda: is_running.wait(60) and impatient.post(*sent))
    assert [reply.status_code for reply in replies] == [302, 302]
    assert Question.objects.count() == 2


def test_a_double_click_makes_one_course_and_one_copy(cast, teacher):
    admin = browser_of(cast.admin)
    course = fill(open_page(admin, "admin_new_course"), "Create the course", title="Art", name="Ann")
    copy = fill(open_page(teacher, "copy_assignment", cast.assignment), "Make a copy")
    for _ in range(2):
        admin.post(*course)
        teacher.post(*copy)
    assert (Course.objects.filter(title="Art").count(), Assignment.objects.count()) == (1, 2)


def test_a_double_click_on_undo_reports_success(cast, teacher):
    teacher.post(*fill(open_page(teacher, "answer", cast.answer), "Save", points="1"))
    assert Mark.objects.exists()
    page = open_page(teacher, "answer", cast.answer)
    [button] = BeautifulSoup(page.text, "html.parser").select("button[name=decision]")
    sent = fill(page, button.text.strip())
    twin_of(teacher).post(*sent)
    assert "Your mark was taken back." in teacher.post(*sent, follow=True).text


def test_a_double_click_on_a_mark_meets_no_collision(cast, teacher):
    add_mark(cast.answer, 2, cast.assistant.user)
    sent = fill(open_page(teacher, "answer", cast.answer), "Save", points="1")
    assert [teacher.post(*sent).status_code for _ in range(2)] == [302, 302]


def test_a_reloaded_slip_is_the_same_and_still_works(cast, teacher):
    sent = make_slip(teacher, cast)
    slip = slip_on(teacher.post(*sent))
    assert slip_on(teacher.post(*sent)) == slip
    assert who(sign_in(*slip))


def test_the_stored_reply_cannot_be_read_with_what_the_database_holds(cast, teacher):
    _, password = slip_on(teacher.post(*make_slip(teacher, cast)))
    record = SealedRecord.objects.get()
    assert password.encode() not in bytes(record.content)
    with pytest.raises(zlib.error):
        zlib.decompress(record.content)
    assert records.load(record.digest) is None


@pytest.mark.parametrize("next_user", ["signed out", "browser closed", "someone else"])
def test_back_and_resend_shows_the_next_user_no_slip(cast, teacher, next_user):
    sent = make_slip(teacher, cast)
    slip = slip_on(teacher.post(*sent))
    if next_user == "signed out":
        teacher.post(reverse("account_logout"), {"csrfmiddlewaretoken": sent[1]["csrfmiddlewaretoken"]})
    else:
        del teacher.cookies["sessionid"]
    if next_user == "someone else":
        teacher.force_login(cast.student.user)
    assert slip[1] not in teacher.post(*sent, follow=True).text
    assert who(sign_in(*slip))


@pytest.mark.parametrize("got_first_reply", [False, True])
def test_a_double_click_on_join_signs_the_newcomer_in(cast, client_of, got_first_reply):
    link, browser = hand_out(client_of(cast.instructor), newcomer(cast.course)), browser_of()
    sent = fill(
        browser.get(link), "Join the course", username="nadia", password=NEW_PASSWORD, again=NEW_PASSWORD
    )
    (browser if got_first_reply else twin_of(browser)).post(*sent)
    assert "Your account is ready." in browser.post(*sent, follow=True).text
    assert who(browser) == User.objects.get(username="nadia")


@pytest.mark.parametrize("got_first_reply", [False, True])
def test_a_double_click_on_sign_in_signs_in(cast, got_first_reply):
    browser = browser_of()
    sent = fill(open_page(browser, "account_login"), "Sign in", login="sam", password=PASSWORD)
    (browser if got_first_reply else twin_of(browser)).post(*sent)
    reply = browser.post(*sent)
    assert (reply.url, who(browser)) == (reverse("home"), cast.student.user)
    assert reply.cookies["sessionid"]["httponly"]
    assert reply.cookies["sessionid"]["samesite"] == "Lax"


def test_a_sign_in_is_not_replayed_to_another_browser(cast):
    browser, other = browser_of(), browser_of()
    sent = fill(open_page(browser, "account_login"), "Sign in", login="sam", password=PASSWORD)
    browser.post(*sent)
    other.post(*sent)
    assert who(other) is None


def test_the_sweep_deletes_expired_replies_and_no_others(cast, teacher):
    teacher.post(*new_question(teacher, cast))
    SealedRecord.objects.update(created_at=timezone.now() - timedelta(days=15))
    teacher.post(*new_question(teacher, cast))
    tasks.sweep()
    assert SealedRecord.objects.get().created_at > timezone.now() - timedelta(days=1)
