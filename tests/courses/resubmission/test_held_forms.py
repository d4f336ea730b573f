import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from courses.models import SealedRecord
from grading.administration.personal_data import erase
from grading.models import Mark
from tests.cast import PASSWORD, add_mark
from tests.courses.resubmission.pages import browser_of, fill, open_page

COMMENT = "Say where the water goes."


@pytest.fixture
def browser(cast):
    return browser_of(cast.assistant)


@pytest.fixture
def mark(cast, browser):
    """A mark that is ready to send, on a page whose session has ended."""
    sent = fill(open_page(browser, "answer", cast.answer), "Save", points="1.5", comment=COMMENT)
    Session.objects.all().delete()
    return sent


def sign_in(browser, username, page=None):
    page = page or open_page(browser, "account_login")
    return browser.post(*fill(page, "Sign in", login=username, password=PASSWORD), follow=True)


def test_a_mark_is_saved_with_one_click_after_signing_in(browser, mark):
    offer = sign_in(browser, "tariq", browser.post(*mark, follow=True))
    assert COMMENT in offer.text
    assert not Mark.objects.exists()
    page = browser.post(*fill(offer, "Send it again"), follow=True)
    assert Mark.objects.values_list("points", "comment").get() == (1.5, COMMENT)
    assert "not saved yet" not in page.text


def test_a_tab_from_before_the_new_sign_in_is_offered_too(browser, mark):
    sign_in(browser, "tariq")
    browser.post(*fill(browser.post(*mark, follow=True), "Send it again"))
    assert Mark.objects.get().comment == COMMENT


def test_a_double_click_holds_one_form_and_two_offers_send_it_once(browser, mark):
    browser.post(*mark)
    browser.post(*mark)
    sign_in(browser, "tariq")
    offers = [open_page(browser, "held_forms") for _ in range(2)]
    assert offers[0].text.count("Send it again") == 1
    assert [browser.post(*fill(offer, "Send it again")).status_code for offer in offers] == [302, 302]


def test_every_page_points_to_it_until_it_is_discarded(browser, mark):
    browser.post(*mark)
    assert "not saved yet" in sign_in(browser, "tariq").text
    page = browser.post(*fill(open_page(browser, "held_forms"), "Discard"), follow=True)
    assert "not saved yet" not in page.text
    assert not Mark.objects.exists()


def test_it_outlasts_a_second_ended_session(browser, mark):
    offer = sign_in(browser, "tariq", browser.post(*mark, follow=True))
    Session.objects.all().delete()
    offer = sign_in(browser, "tariq", browser.post(*fill(offer, "Send it again"), follow=True))
    assert offer.text.count("Send it again") == 1


def test_a_held_mark_does_not_replace_a_newer_one(cast, browser, mark):
    offer = sign_in(browser, "tariq", browser.post(*mark, follow=True))
    add_mark(cast.answer, 2, cast.instructor.user)
    collision = browser.post(*fill(offer, "Send it again"))
    assert Mark.objects.get().points == 2
    browser.post(*fill(collision, "Use my mark"))
    assert Mark.objects.get().comment == COMMENT


@pytest.mark.parametrize("signs_in_first", [False, True])
def test_another_user_of_the_browser_sees_nothing_and_it_waits_for_its_author(browser, mark, signs_in_first):
    if signs_in_first:
        sign_in(browser, "ines")
        assert "another account" in browser.post(*mark, follow=True).text
    else:
        browser.post(*mark)
        sign_in(browser, "ines")
    page = open_page(browser, "held_forms")
    assert COMMENT not in page.text
    assert "not saved yet" not in page.text
    del browser.cookies["sessionid"]
    sign_in(browser, "tariq")
    assert COMMENT in open_page(browser, "held_forms").text


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_a_form_from_another_site_is_not_held(browser, mark, is_signed_in):
    if is_signed_in:
        sign_in(browser, "tariq")
    records = SealedRecord.objects.count()
    assert browser.post(*mark, headers={"Origin": "https://elsewhere.example"}).status_code == 403
    assert SealedRecord.objects.count() == records


def test_a_form_that_names_another_author_is_not_held(cast, browser, mark):
    address, data = mark
    signature = data["page_author"][0].partition(":")[2]
    browser.post(address, data | {"page_author": f"{cast.instructor.user_id}:{signature}"})
    assert not SealedRecord.objects.exists()


def test_a_file_is_asked_for_again(cast):
    browser = browser_of(cast.instructor)
    sent = fill(
        open_page(browser, "transfer", cast.course), "Preview", file=SimpleUploadedFile("a.csv", b"a")
    )
    Session.objects.all().delete()
    page = browser.post(*sent, headers={"Referer": f"http://testserver{sent[0]}"}, follow=True)
    assert "nothing was saved" in page.text
    assert sign_in(browser, "ines", page).request["PATH_INFO"] == reverse("transfer", args=[cast.course.pk])


def test_erasing_its_author_deletes_it(cast, browser, mark):
    browser.post(*mark)
    held = SealedRecord.objects.get(user=cast.assistant.user)
    erase(cast.admin, cast.assistant.user)
    assert not SealedRecord.objects.filter(pk=held.pk).exists()
