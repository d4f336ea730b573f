import os
import shutil
from functools import partial
from uuid import uuid4

import pytest
from django.conf import settings
from playwright.sync_api import sync_playwright
from pytest_django.live_server_helper import LiveServer
from whitenoise import WhiteNoise

# Playwright runs an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# These would double the work of opening a window or a page.
COSTLY = ["RenderDocument", "SpareRendererForSitePerProcess", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup"]
# Playwright switches these off too, but Chromium obeys only the last such list.
IN_THE_WAY = [
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("BlockOriginHeaderModificationOnRedirect", "DestroyProfileOnBrowserClose", "DialMediaRouteProvider"),
    *("GlobalMediaControls", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "ThirdPartyStoragePartitioning", "Translate"),
]
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={','.join(COSTLY + IN_THE_WAY)}",
    # No page lives long enough to repay optimising its scripts, or collecting their garbage often.
    "--js-flags=--max-opt=1 --single-threaded --min-semi-space-size=16",
]

# Each one's other name, and its options. The channel drives an ordinary Firefox, through WebDriver BiDi.
BROWSERS = {
    "chromium": ("chromium-browser", {"args": CHROMIUM_FLAGS}),
    "firefox": (
        "firefox-esr",
        {"channel": "moz-firefox", "firefox_user_prefs": {"ui.useOverlayScrollbars": 1}},
    ),
}


@pytest.fixture(scope="session")
def browser():
    """Chromium, unless SHORTMARK_BROWSER is `firefox`."""
    name = os.environ.get("SHORTMARK_BROWSER", "chromium")
    program, options = BROWSERS[name]
    path = shutil.which(name) or shutil.which(program)
    if not path:
        pytest.skip(f"{name} is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright[name].launch(executable_path=path, **options)


@pytest.fixture(scope="session")
def stored_pages(tmp_path_factory):
    return tmp_path_factory.mktemp("pages")


@pytest.fixture(scope="session")
def live_server(stored_pages):
    """pytest-django's, but the product serves its own static files, which lets the browser keep them."""
    server = LiveServer("localhost", start=False)
    server.thread.static_handler = partial(WhiteNoise, root=stored_pages, prefix="stored", autorefresh=True)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def address_for(stored_pages):
    """address_for(html) is where the live server has that page. A route would switch the cache off."""

    def store(html):
        name = f"{uuid4()}.html"
        (stored_pages / name).write_text(html, "utf-8")
        return f"/stored/{name}"

    return store


@pytest.fixture
def new_page(browser):
    """Opens pages in browser profiles of their own. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(base_url, **options):
        context = browser.new_context(base_url=base_url, **options)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda log: "Content Security Policy" in log.text and errors.append(log.text))
        if options.get("java_script_enabled") is False:  # which Firefox does not obey
            context.route("**/*.js", lambda route: route.abort())
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page_of(live_server, new_page, client_of):
    """page_of(cast.instructor) is a browser page signed in as that person. Options go to its context."""

    def sign_in(person, **options):
        page = new_page(live_server.url, **options)
        name = settings.SESSION_COOKIE_NAME
        session = client_of(person).cookies[name].value
        page.context.add_cookies([{"name": name, "value": session, "url": live_server.url}])
        return page

    return sign_in
