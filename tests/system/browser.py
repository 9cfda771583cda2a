"""Chromium for system tests: `from tests.system.browser import browser, page`."""

import shutil
from urllib.parse import urlsplit

import pytest

# Without these, Chromium calls its maker's hosts at every start.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LOOPBACK = {"127.0.0.1", "localhost"}


@pytest.fixture
def browser():
    """Playwright holds this thread's event loop: ask first for fixtures that run one, like `model_server`."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def page(browser):
    """A page with a profile of its own. Requests beyond loopback are stopped and put in `page.blocked`."""
    context = browser.new_context(viewport={"width": 1360, "height": 900})
    page = context.new_page()
    page.blocked = []

    def block(route):
        page.blocked.append(route.request.url)
        route.abort()

    context.route(lambda url: url.startswith("http") and urlsplit(url).hostname not in LOOPBACK, block)
    yield page
    context.close()
