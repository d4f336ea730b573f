"""The docs' links lead somewhere, and the labels that they tell people to press exist."""

import re
from pathlib import Path

import pytest

from tests.test_translations import marked_strings

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
# In these pages, only the product's own labels are bold.
STEP_PAGES = [DOCS / "students.md", *sorted(DOCS.glob("teachers/*.md"))]


def name_of(page):
    return str(page.relative_to(ROOT))


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    """Each link within the repository, as a path and an anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_resolve(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert not broken


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _ in links(page) if path != page}
    assert not {*DOCS.rglob("*.md"), *DOCS.glob("images/*")} - linked


def test_pages_named_in_the_source_exist():
    sources = [ROOT / "Makefile", *ROOT.glob("deploy/*.env"), *ROOT.glob("deploy/*.yaml")]
    for folder in "shortmark", "courses", "grading", "benchmarks":
        sources += (ROOT / folder).rglob("*.py")
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named
    assert not [name for name in named if not (ROOT / name).exists()]


@pytest.mark.parametrize("page", STEP_PAGES, ids=name_of)
def test_bold_labels_are_in_the_product(page):
    # The docs write … for a number in a label, and › between a menu and its item.
    strings = {re.sub(r"%\(\w+\)s", "…", message) for _, message in marked_strings()}
    bold = re.findall(r"\*\*(.+?)\*\*", prose(page))
    labels = {label for text in bold for label in text.split(" › ")}
    # A string with a plural is known by its singular.
    assert not {label for label in labels if label.replace("… answers", "… answer") not in strings}
