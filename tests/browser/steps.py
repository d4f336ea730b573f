"""What a person does in a browser."""

from playwright.sync_api import expect

from tests.people import NEW_PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def follow_more(page, name):
    press(page, "More")
    follow(page, name)


def sign_in(page, username, password):
    page.get_by_label("Username or email address").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def accept(page, link, username):
    page.goto(link)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(NEW_PASSWORD)
    page.get_by_label("The password again").fill(NEW_PASSWORD)
    press(page, "Join the course")
    expect(page.get_by_role("status")).to_contain_text(f"Next time, sign in as {username}.")


def accept_with_the_reference(page):
    """After accepting the sure answers, where the page asks why answers lose points."""
    if page.get_by_role("heading", name="Tell students why").count():
        page.get_by_label("show the student the reference answer").check()
        with page.expect_navigation():
            page.get_by_role("button", name="Save and accept").first.click()
