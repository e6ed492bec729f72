import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import PATIENCE, PROJECTOR, launch


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser, server):
    """Opens pages in new browser profiles. Any script error or request to another host fails the test."""
    contexts, faults = [], []

    def check_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "http://localhost:", "data:", "blob:")):
            faults.append(request.url)

    def check_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_page(**options):
        contexts.append(
            browser.new_context(**PROJECTOR | {"base_url": server.url, "locale": "en-GB"} | options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", check_console)
        page.on("request", check_request)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
