import re

from playwright.sync_api import expect

from ensemble_playground import Settings, compare
from tests.browser.driving import (
    Gate,
    address_of,
    drag,
    expected_headlines,
    headlines,
    pixels,
    press,
    settled_view,
    shown,
    slider,
    spot,
    stopped_clock,
    visit,
)
from tests.servers import running


def test_the_first_screen_fits_a_projector(page):
    visit(page, "/")
    expect(headlines(page)).to_have_text(expected_headlines(compare()))
    expect(page.locator(".panels .js-plotly-plot")).to_have_count(3)
    for each in page.locator(".welcome, .card, .summary, .tabs, .last-row").all():
        expect(each).to_be_in_viewport(ratio=1)


def test_a_map_shows_the_grid_the_right_way_up(page):
    visit(page, "/?dataset=diagonal&noise=0&panels=single&learner=linear&points=none")
    red, _, blue = page.locator(".area canvas").evaluate(
        "c => [...c.getContext('2d').getImageData(20, 20, 1, 1).data]"
    )[:3]
    assert red > blue  # class B is orange, and lies above the diagonal
    page.mouse.move(*spot(page.locator(".area"), 0.9, 0.9))
    expect(page.locator(".readout")).to_contain_text("A100%")


def test_a_drag_redraws_live_and_takes_one_history_entry(page):
    visit(page, "/")
    before, entries = pixels(page), page.evaluate("history.length")
    page.mouse.move(*spot(slider(page, "noise"), 0.36, 0.5))
    page.mouse.down()
    for across in (0.5, 0.7, 1):
        page.mouse.move(*spot(slider(page, "noise"), across, 0.5), steps=4)
        shown(page, f"v=1&noise={slider(page, 'noise').input_value()}")
    assert pixels(page) != before
    page.mouse.up()
    assert (address_of(page).endswith("?v=1&noise=1"), page.evaluate("history.length")) == (True, entries + 1)
    page.go_back()
    shown(page, "v=1")
    assert (pixels(page), slider(page, "noise").input_value()) == (before, "0.35")
    page.go_forward()
    expect(headlines(page)).to_have_text(expected_headlines(compare(Settings(noise=1))))


def test_one_button_changes_one_thing(page):
    visit(page, "/")
    press(page, "New bootstrap")
    shown(page, "v=1&model_seed=1")
    press(page, "New data")
    press(page, "Spirals")
    shown(page, "v=1&dataset=spirals&seed=8&model_seed=1")
    press(page, "Reset")
    shown(page, "v=1")


def test_a_copied_link_restores_the_screen_in_a_new_browser(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, "/")
    slider(page, "trees").fill("9")
    press(page, "Test")
    area = page.locator(".area").first
    drag(page, spot(area, 0.3, 0.3), spot(area, 0.7, 0.7))
    press(page, "Weights")
    expect(page.locator("body")).to_have_attribute(
        "data-shown", re.compile("trees=9&.*zoom=.*points=test&view=weights")
    )
    press(page, "Share")
    expect(page.get_by_text("Copied")).to_be_visible()
    expect(page.locator("dialog .warning")).to_contain_text("--host 0.0.0.0")
    other = new_page()
    visit(other, page.evaluate("navigator.clipboard.readText()"))
    assert pixels(other) == pixels(page)
    expect(settled_view(other, "weights")).to_contain_text("Naive Bayes")


def test_zoom_and_hover_are_linked(page):
    visit(page, "/")
    area = page.locator(".area").nth(1)
    drag(page, spot(area, 0.5, 0.2), spot(area, 0.9, 0.6))
    expect(page.locator("body")).to_have_attribute("data-shown", re.compile("zoom="))
    page.mouse.move(*spot(area, 0.4, 0.4))
    expect(page.locator(".panels .readout:visible")).to_have_count(3)
    assert len(set(page.locator(".panels .readout small").all_text_contents())) == 1
    first, last = (
        page.locator(".panels .xaxislayer-above").first,
        page.locator(".panels .xaxislayer-above").last,
    )
    expect(first).not_to_contain_text("−1")
    expect(last).to_have_text(first.text_content())
    page.mouse.dblclick(*spot(area, 0.5, 0.5))
    shown(page, "v=1")


def test_a_bad_link_explains_itself_over_a_working_page(page):
    visit(page, "/?noise=7&trees=5&fbclid=abc")
    expect(page.get_by_role("alert")).to_contain_text("noise cannot be “7”: it must be a number from 0 to 1")
    expect(page.locator(".notices")).to_contain_text("fbclid")
    shown(page, "v=1&trees=5")
    page.get_by_label("Points, exact value").fill("50000")
    page.keyboard.press("Enter")
    expect(page.locator(".notices")).to_contain_text("from 20 to 20000")
    page.get_by_label("Points, exact value").fill("1,200")
    page.get_by_label("Noise, exact value").fill("0,25")
    page.keyboard.press("Enter")
    shown(page, "v=1&n=1200&noise=0.25&trees=5")


def test_the_page_outlasts_its_server(page, tmp_path):
    with running(folder=tmp_path) as server:
        visit(page, server.url)
        server.kill()
        slider(page, "trees").fill("3")
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        slider(page, "trees").fill("4")
        server.start()
        shown(page, "v=1&trees=4")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_page_retries_a_busy_server(page):
    visit(page, "/")
    page.route("**/api/compare*", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}))
    slider(page, "trees").fill("6")
    expect(page.get_by_role("alert")).to_contain_text("busy")
    page.unroute("**/api/compare*")
    shown(page, "v=1&trees=6")


def test_controls_and_maps_draw_before_plotly_arrives_and_it_waits_for_a_moving_slider(page):
    page.clock.install()
    gate = Gate(page, "**/plotly.min.js")
    gate.mode = "hold"
    page.goto("/", wait_until="commit")
    expect(slider(page, "noise")).to_be_visible()
    expect(headlines(page)).to_have_count(3)
    page.locator("link[as=script]").evaluate("link => void (link.onload = () => (link.id = 'fetched'))")
    with stopped_clock(page):
        slider(page, "trees").fill("4")
        gate.open()
        page.wait_for_selector("#fetched", state="attached")
        assert page.locator("script[src*=plotly]").count() == 0
    shown(page)


def test_panels_are_added_duplicated_and_removed_with_their_settings(page):
    visit(page, "/?panels=tree,bagging")
    press(page, "Settings of panel 2")
    slider(page, "p2.trees").fill("10")
    press(page, "Duplicate")
    shown(page, "v=1&panels=tree,bagging,bagging&p2.trees=10&p3.trees=10")
    press(page, "Settings of panel 1")
    press(page, "Remove")
    page.get_by_label("+ Add panel").select_option("stacking")
    shown(page, "v=1&panels=bagging,bagging,stacking&p1.trees=10&p2.trees=10")
    press(page, "Settings of panel 3")
    page.get_by_label("Remove this member").first.click()
    page.locator(".member-list").get_by_label("Neighbours").fill("3")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("p3.members=linear,neighbours:neighbours=3,svm,bayes$"))
    expect(headlines(page)).to_have_text(expected_headlines(compare(Settings.from_link(address_of(page)))))
    assert address_of(page).endswith(Settings.from_link(address_of(page)).link)
