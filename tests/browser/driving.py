"""Driving the page in Chromium."""

import shutil

from playwright.sync_api import expect

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
PATIENCE = 30_000
GO_TO_VIEW = """view => {
    history.pushState(null, "", `${location.search}&view=${view}`);
    dispatchEvent(new Event("popstate"));
}"""

expect.set_options(timeout=PATIENCE)


def launch(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path)


def shown(page, query=None):
    """Wait until the result for this exact query, or for any, has been drawn."""
    page.wait_for_selector(f'body[data-shown="{query}"]' if query else "body[data-shown]", state="attached")


def visit(page, address):
    page.goto(address)
    shown(page)


def headlines(page):
    return page.locator(".card .figure:first-child b")


def expected_headlines(result):
    return [f"{panel['error'][result['data']['headline']]:.1%}" for panel in result["panels"]]


def pixels(page):
    return page.locator("#panels .area canvas").evaluate_all("all => all.map(canvas => canvas.toDataURL())")


def spot(area, across, down):
    box = area.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, start, end, steps=8):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()


def slider(page, name):
    return page.locator(f'#controls input[type=range][name="{name}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_view(page, name):
    """By its link, in any language."""
    page.evaluate(GO_TO_VIEW, name)


def settled_view(page, name):
    page.wait_for_selector(f'.stage[data-view="{name}"][data-state="done"]')
    return page.locator(".stage")
