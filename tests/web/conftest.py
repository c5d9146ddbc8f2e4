import shutil

import pytest
from playwright.sync_api import sync_playwright
from web.browsing import DESKTOP, PHONE, Screen, lacking
from web.serving import ThreadServer


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_HOME", str(tmp_path_factory.getbasetemp() / "home"))
        running = ThreadServer()
    with running:
        yield running


@pytest.fixture(scope="module")  # no longer, since Playwright's event loop would stop other tests from running theirs
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        lacking("The browser tests need `chromium` on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def _screens(browser):
    return Screen(browser, DESKTOP), Screen(browser, PHONE)


@pytest.fixture
def screens(_screens):
    """A desktop and a phone, which share nothing. An error in either page fails the test."""
    yield _screens
    errors = [error for screen in _screens for error in screen.errors]
    for screen in _screens:
        screen.errors.clear()
    assert errors == []
