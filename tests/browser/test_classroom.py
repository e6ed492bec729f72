import functools
import re
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from ensemble_playground import Settings, compare
from ensemble_playground.lessons.glossary import terms
from ensemble_playground.lessons.loading import load_lessons
from tests.browser.driving import (
    address_of,
    expected_headlines,
    headlines,
    press,
    query_of,
    settled,
    shown,
    slider,
    visit,
)
from tests.servers import nginx_in_front, running

LESSONS = load_lessons()


def test_a_lesson_runs_from_prediction_to_challenge(page):
    lesson = LESSONS["bagging-helps"]
    visit(page, "/")
    press(page, "Lessons")
    page.get_by_role("link", name=lesson.title["en"]).click()
    expect(page.locator(".lesson .options button")).to_have_count(len(lesson.predict.options))
    expect(headlines(page).first).to_be_hidden()
    page.locator(".lesson .options button").nth(lesson.predict.answer - 1).click()
    expect(page.locator(".lesson")).to_contain_text("You predicted it")
    for error in headlines(page).all_text_contents():
        expect(page.locator(".lesson-text")).to_contain_text(error)
    press(page, "Next")
    expect(page.locator(f'.lesson [data-control="{lesson.explore.control}"]')).to_be_visible()
    press(page, "Next")
    expect(page.locator(".outcome")).to_have_text("Not yet.")
    for pair in lesson.challenge.solution.split("&"):
        slider(page, pair.partition("=")[0]).fill(pair.partition("=")[2])
    expect(page.locator(".outcome")).to_contain_text("Challenge met")

    press(page, "Explain more")
    details = page.locator(".lesson-details")
    expect(details.locator("math mfrac")).to_be_visible()
    place = page.url
    details.get_by_role("link", name="variance").click()
    expect(page.locator("dialog")).to_contain_text(terms()["variance"].meaning["en"])
    with page.context.expect_page() as opened:
        page.locator("dialog a").click()
    glossary = opened.value
    expect(glossary.locator("#variance:target")).to_be_in_viewport()
    assert page.url == place

    # Another tab knows the progress. The course goes on from its first gap.
    press(glossary, "Lessons")
    expect(glossary.locator(".course a:has(.solved)")).to_have_text([f"{lesson.title['en']}★"])
    first = next(iter(LESSONS.values()))
    press(glossary, f"Continue: {first.title['en']}")
    glossary.wait_for_selector(f'.lesson[data-lesson="{first.id}"][data-stage="predict"]')
    expect(glossary.locator(".explain")).to_have_count(0)
    press(glossary, "Lessons")
    press(glossary, "Clear my progress")
    expect(glossary.locator(".course-head button")).to_have_text("Start the course")


def test_a_clicker_steps_through_the_whole_course(new_page):
    page = new_page(reduced_motion="reduce")
    visit(page, "/" + next(iter(LESSONS.values())).step_link(1))
    size = page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)")
    press(page, "Present")
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 1.2 * size
    for lesson in LESSONS:
        for stage in ("predict", "reveal", "explore", "challenge"):
            page.wait_for_selector(f'.lesson[data-lesson="{lesson}"][data-stage="{stage}"]')
            assert "present=true" in address_of(page)
            if stage == "reveal" and (LESSONS[lesson].page == "theory" or "view=" in LESSONS[lesson].link):
                settled(page)
                evidence = page.locator(".view-body, .topic:not(.aside) .charts")
                if query_of(page).get("view") not in ("grow", "crowd"):  # which stand right under the card
                    page.keyboard.press("PageDown")
                expect(evidence).to_be_in_viewport(ratio=0.3 if "view" in query_of(page) else 0.9)
                expect(page.locator(".lesson-text")).to_be_in_viewport(ratio=1)
                expect(page.locator(".topic .chart:visible:not(:has(svg))")).to_have_count(0)
            page.keyboard.press("PageDown" if stage == "reveal" else "ArrowRight")
    expect(page.locator(".course")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".course")).to_have_count(0)


def test_a_pin_keeps_a_result_in_the_link(new_page):
    page = new_page()
    visit(page, "/")
    press(page, "Pin")
    slider(page, "trees").fill("2")
    other = new_page()
    visit(other, address_of(page))
    expect(other.locator(".pinned").nth(1)).to_have_text(
        f"Bagging · 50pinned {expected_headlines(compare())[1]}"
    )
    expect(other.locator(".pin-note")).to_contain_text("Trees: 50 → 2")
    press(other, "Settings of panel 1")
    press(other, "Remove")
    expect(other.locator(".pinned").first).to_contain_text("Bagging · 50")


def test_a_look_at_the_theory_loses_no_work(page):
    visit(page, "/?noise=0.6&student=s42&homework=true")
    page.get_by_role("link", name="Theory").click()
    page.get_by_role("link", name="Playground", exact=True).click()
    shown(page, "v=1&noise=0.6&student=s42&homework=true")


def test_share_sets_up_homework(new_page):
    teacher, student = new_page(), new_page()
    visit(teacher, "/?depth=4")
    press(teacher, "Share")
    teacher.get_by_text("Set it up for students").click()
    dialog = teacher.locator("dialog")
    dialog.get_by_label("A title or a question").fill("<b>Why?</b>")
    dialog.get_by_label("Homework").check()
    dialog.get_by_label("Noise").select_option("lock")
    dialog.get_by_label("Depth").select_option("hide")
    visit(student, dialog.get_by_role("textbox", name="Link").input_value())
    student.get_by_label("Student id").fill("s42")
    press(student, "Start")
    expect(headlines(student)).to_have_text(expected_headlines(compare(Settings(depth=4, student="s42"))))
    expect(student.locator(".assignment-title")).to_have_text("<b>Why?</b>")
    expect(slider(student, "noise")).to_be_disabled()
    expect(slider(student, "depth")).to_be_hidden()
    slider(student, "trees").fill("3")
    expect(student).to_have_url(re.compile("trees=3"))
    student.reload()
    press(student, "Change")
    student.get_by_label("Student id").fill("s43")
    press(student, "Start")
    press(student, "Share")
    expect(student.get_by_role("textbox", name="Link")).not_to_have_value(re.compile("student"))
    student.keyboard.press("Escape")
    press(student, "Reset")
    query = query_of(student)
    assert (query["depth"], query["student"], "trees" in query) == ("4", "s43", False)


def test_share_offers_the_address_that_students_can_reach(page, tmp_path):
    with running("--public-url", "http://192.0.2.7:8000", folder=tmp_path) as server:
        visit(page, f"{server.url}?trees=5")
        press(page, "Share")
        expect(page.get_by_role("textbox", name="Link")).to_have_value("http://192.0.2.7:8000/?v=1&trees=5")
        expect(page.locator("dialog .warning")).to_have_count(0)
        page.locator(".qr").click()
        expect(page.locator(".qr img[src]")).to_have_js_property("complete", True)
        assert page.locator(".qr img").bounding_box()["height"] > 650


def test_the_language_follows_the_browser_and_the_link_keeps_a_switch(new_page):
    page = new_page(locale="zh-CN")
    visit(page, "/?trees=5")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator(".summary")).to_contain_text(re.compile("[一-龥]"))
    press(page, "English")
    shown(page, "v=1&trees=5&lang=en")
    expect(page.locator(".summary")).to_contain_text("Combining")
    page.get_by_role("link", name="Theory").click()
    expect(page.locator("#jury h2")).to_have_text("The jury")


@contextmanager
def course_site(folder):
    """A second origin, which is also another site."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=folder)
    ) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            yield f"http://localhost:{site.server_port}/"
        finally:
            site.shutdown()


def check_embedding(page, address, folder):
    visit(page, f"{address}?trees=8")
    press(page, "Share")
    page.get_by_text("Embed in a page").click()
    (folder / "index.html").write_text(page.locator("dialog textarea").input_value())
    with course_site(folder) as site:
        page.goto(site)
        frame = page.frame_locator("iframe")
        expect(frame.locator("body")).to_have_attribute("data-shown", "v=1&trees=8&embed=true")
        slider(frame, "noise").fill("0.2")
        expect(headlines(frame)).to_have_text(expected_headlines(compare(Settings(trees=8, noise=0.2))))
        expect(frame.locator(".open-share")).to_be_hidden()
    assert page.context.cookies() == []


def test_the_snippet_embeds_on_another_origin(page, server, tmp_path):
    check_embedding(page, server.url, tmp_path)


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_everything_works_behind_nginx_under_a_prefix(page, server, tmp_path):
    with nginx_in_front(server, tmp_path) as address:
        check_embedding(page, address, tmp_path)
        visit(page, f"{address}?view=stability&runs=3")
        expect(page.locator(".stage")).to_contain_text("of 3")
        press(page, "Draw")
        press(page, "Clear")
        press(page, "Share")
        press(page, "Store and share")
        expect(page.get_by_role("textbox", name="Link")).to_have_value(
            re.compile(rf"{address}\?v=1&data=\w{{32}}")
        )
        page.keyboard.press("Escape")
        page.get_by_role("link", name="Theory").click()
        expect(page.locator("#jury .figure b").first).to_have_text("75.35%")
