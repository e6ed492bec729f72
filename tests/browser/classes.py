"""Driving a live class."""

from playwright.sync_api import expect

from tests.browser.driving import press


def start_class(teacher):
    """Its code. The invitation stays open."""
    press(teacher, "Live class")
    press(teacher, "Start a class")
    return teacher.locator(".class-code").inner_text().replace(" ", "")


def in_mode(phone, mode):
    expect(phone.locator("body")).to_have_attribute("data-class-mode", mode)


def join(phone, code, address="/"):
    phone.goto(f"{address}?class={code}")
    phone.wait_for_selector("body[data-class-mode]")


def at_step(page, lesson, stage):
    page.wait_for_selector(f'.lesson[data-lesson="{lesson}"][data-stage="{stage}"]:not([aria-busy="true"])')


def choose(phone, option):
    """Counted from 1. Done once the server has acknowledged it."""
    phone.locator(f'.class-choices [data-key="{option}"]').click()
    expect(phone.locator(".class-receipt.good")).to_be_visible()
