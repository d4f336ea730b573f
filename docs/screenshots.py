"""Make the manual's pictures from the invented sample course, on a site of its own: `make screenshots`."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Locator, Page, sync_playwright

DOCS = Path(__file__).parent
WINDOW = {"width": 1280, "height": 1200}
SITE_SETTINGS = ("SHORTMARK_", "DATABASE_URL", "CELERY_BROKER_URL")


@contextmanager
def sample_site() -> Iterator[tuple[str, dict[str, str]]]:
    """The site's address, and its passwords by username."""
    with TemporaryDirectory() as data:
        env = {name: value for name, value in os.environ.items() if not name.startswith(SITE_SETTINGS)}
        command = [sys.executable, DOCS.parent / "manage.py", "serve", "--port", "0"]
        with subprocess.Popen(
            command, env=env | {"SHORTMARK_DATA": data}, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                passwords = {}
                for line in server.stdout:
                    if account := re.fullmatch(r"  (\w+) +(\w+)\n", line):
                        passwords[account[1]] = account[2]
                    if address := re.match(r"Shortmark is at (\S+)", line):
                        yield address[1], passwords
                        return
            finally:
                server.terminate()


def save(page: Page, name: str, last: Locator) -> None:
    """From under the site's header to the foot of `last`, in 256 colours to keep the file small."""
    page.wait_for_load_state()
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    top = page.locator(".site-header").bounding_box()["height"]
    bottom = last.evaluate("last => last.getBoundingClientRect().bottom") + 8
    clip = {"x": 0, "y": top, "width": WINDOW["width"], "height": bottom - top}
    picture = Image.open(BytesIO(page.screenshot(clip=clip, full_page=True))).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(DOCS / "images" / f"{name}.png", optimize=True)


def card(page: Page, text: str) -> Locator:
    return page.locator(".card").filter(has_text=text).first


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page: Page, name: str) -> None:
    page.get_by_role("link", name=name, exact=True).first.click()


def sign_in(page: Page, username: str, password: str) -> None:
    page.goto("/")
    page.get_by_label("Username or email address").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def wait_for_scoring(page: Page) -> None:
    while page.request.get("/health/").json()["waiting_answers"]:
        page.wait_for_timeout(2000)


def open_assignment(page: Page, title: str) -> None:
    page.goto("/")
    page.get_by_role("link", name="Everyday science").first.click()
    follow(page, title)


def open_step(page: Page, name: str) -> None:
    page.locator(".steps").get_by_role("link", name=name).click()


def instructor_pictures(page: Page) -> None:
    open_assignment(page, "Week 3: Living things")
    open_step(page, "Collect")
    save(page, "collect", page.get_by_role("row").nth(4))

    open_assignment(page, "Week 2: Earth and sky")
    open_step(page, "Write")
    save(page, "write", card(page, "Question 1"))
    follow(page, "Rubric")
    save(page, "rubric", card(page, "An answer starts from"))
    follow(page, "All answers")
    page.locator("li").filter(has_text="The axis is at an angle").get_by_text("Details").click()
    save(page, "review", card(page, "Similar answers"))

    open_assignment(page, "Week 2: Earth and sky")
    page.get_by_role("link", name="Review", exact=True).last.click()
    follow(page, "All answers")
    save(page, "all-answers", page.locator("li[data-count]").nth(4))

    open_assignment(page, "Week 2: Earth and sky")
    open_step(page, "Finish")
    save(page, "finish", page.get_by_role("table").first)

    open_assignment(page, "Week 1: Heat and water")
    press(page, "More")
    follow(page, "Reading saved")
    page.get_by_role("button", name="Work it out").click()
    page.get_by_role("heading", name="You would have read").wait_for()
    save(page, "reading-saved", card(page, "You would have read"))


def student_pictures(page: Page) -> None:
    follow(page, "See marks")
    save(page, "results", card(page, "Question 1"))


def take_pictures(address: str, passwords: dict[str, str]) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        for username, pictures in ("instructor", instructor_pictures), ("student", student_pictures):
            page = browser.new_page(base_url=address, viewport=WINDOW)
            page.set_default_timeout(120_000)
            sign_in(page, username, passwords[username])
            wait_for_scoring(page)
            pictures(page)


if __name__ == "__main__":
    with sample_site() as site:
        take_pictures(*site)
