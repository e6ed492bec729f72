import re

import pytest
from playwright.sync_api import expect

from ensemble_playground.settings import VIEWS
from tests.browser.driving import (
    drag,
    open_view,
    press,
    query_of,
    settled,
    settled_view,
    shown,
    slider,
    spot,
    stopped_clock,
    visit,
)


@pytest.mark.parametrize(
    "query",
    [
        "bayes=true",
        "dataset=blobs&classes=4&panels=adaboost,gradient_boosting,stacking",
        "dataset=sine&bayes=true",
        "dataset=diabetes&panels=forest,blending,gradient_boosting",
    ],
)
def test_every_view_opens(new_page, query):
    page = new_page(reduced_motion="reduce")
    visit(page, f"/?{query}&n=80&trees=5&runs=3")
    stage, offered = page.locator(".stage"), set()
    for tab in page.locator(".tabs button:visible").all():
        tab.click()
        for choice in page.locator(".sub-tabs button:visible").all() or [tab]:
            choice.click()
            offered.add(view := query_of(page).get("view", "curve"))
            drawn = settled_view(page, view).locator("canvas, .main-svg, table, .view-message")
            expect(drawn.locator("visible=true").first).to_be_visible()
            assert not re.search("NaN|undefined|null", stage.inner_text())
    # Those that are not on offer have nothing to show, and say why to a link that opens them.
    for view in sorted(set(VIEWS) - offered):
        open_view(page, view)
        expect(settled_view(page, view).locator(".view-message")).to_be_visible()


def test_detail_loads_only_when_its_view_opens_and_playback_asks_once(page):
    asked = []
    page.on(
        "request", lambda request: asked.extend(re.findall(r"api/(?!glossary|thumbnails)(\w+)", request.url))
    )
    visit(page, "/?panels=adaboost&trees=6")
    settled(page)
    assert asked == ["compare", "strips"]
    press(page, "Look inside")
    expect(page.locator(".gallery button")).to_have_count(6)
    press(page, "Play")
    expect(page.locator(".stage")).to_contain_text("The round's weight, α")
    shown(page, "v=1&trees=6&view=members&step=6&panels=adaboost")
    press(page, "One member fewer")
    expect(page.locator(".stage")).to_contain_text("The first 5 of 6")
    assert asked == ["compare", "strips", "members", "playback"]


def test_a_member_shows_its_bag(page):
    visit(page, "/?view=members&trees=4")
    page.locator(".gallery button").nth(2).click()
    expect(page.locator(".stage .figures")).to_contain_text("420draws262distinct points158out of bag")


def test_a_click_shows_the_votes_that_the_shading_shows(page):
    visit(page, "/")
    page.mouse.click(*spot(page.locator(".area").nth(1), 0.5, 0.5))
    stage = settled_view(page, "votes")
    counts = [int(count) for count in stage.locator(".tally b").all_text_contents()]
    assert sum(counts) == 50
    expect(stage.locator(".verdict")).to_contain_text(f"{2 * max(counts)}.0%")
    page.mouse.move(0, 0)
    expect(page.locator(".panels .readout b").nth(1)).to_have_text(f"{2 * max(counts)}%")


def test_a_tree_node_lights_its_rectangle(page):
    visit(page, "/?panels=tree&view=tree")
    canvas = settled_view(page, "tree").locator("canvas")
    before = canvas.evaluate("c => c.toDataURL()")
    page.locator(".node").nth(1).hover()
    assert canvas.evaluate("c => c.toDataURL()") != before
    page.locator(".node").nth(1).click()
    shown(page, "v=1&view=tree&node=1&panels=tree")


def test_stability_streams_and_stops_when_the_user_moves_on(page):
    visit(page, "/?view=stability&runs=200&trees=250")
    page.wait_for_selector('.stage[data-state="running"]')
    expect(page.locator("progress")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: "api/stability" in request.url):
        slider(page, "trees").fill("5")
    page.locator("input[name=runs]").fill("6")
    expect(page.locator(".stage")).to_contain_text(
        re.compile(r"“2. Bagging · 5” beats “1. Single tree” in \d of 6")
    )


def test_the_theory_page_follows_its_sliders(page):
    visit(page, "/theory")
    expect(page.locator("#jury .figure b").first).to_have_text("75.35%")
    page.locator("input[name=voters]").fill("21")
    expect(page.locator("#jury .figure b").first).to_have_text("82.56%")
    correlation = page.locator("input[name=correlation]")
    drag(page, spot(correlation, 0.02, 0.5), spot(correlation, 0.4, 0.5))
    expect(page.locator("#jury .figure b").nth(2)).to_have_text("–")
    settled(page)
    with stopped_clock(page):
        press(page, "Draw one by one")
        page.clock.run_for(500)
        expect(page.locator("#bootstrap .figure b").nth(2)).to_have_text(re.compile(r"^[1-9]$"))
    expect(page.locator(".chart .main-svg").first).to_be_visible()
    page.locator("#losses").scroll_into_view_if_needed()
    page.wait_for_function(  # the chart reaches far enough to bear out its text
        """({ data, layout }) => data?.[1].y.some(
            (exponential, at) => exponential < layout.yaxis.range[1] && exponential > data[2].y[at] + 1)""",
        arg=page.locator("#losses .chart").last.element_handle(),
    )
    assert page.locator("math").count() == 6


@pytest.mark.parametrize("view", ["disagreement", "stability"])
def test_a_panel_is_never_compared_with_itself(page, view):
    visit(page, f"/?view={view}&n=80&trees=5&runs=3&focus=2&versus=1")
    settled_view(page, view)
    page.locator("select[data-key=focus]").select_option("1")
    settled_view(page, view)
    expect(page.locator("select[data-key=versus]")).not_to_have_value("1")
    expect(page.locator("select[data-key=versus] option")).to_have_count(2)


def test_the_gallery_marks_members_that_were_not_kept(page):
    visit(page, "/?view=members&panels=blending&keep=2")
    expect(page.locator(".gallery .dropped")).to_have_count(3)


def test_members_are_counted_in_whole_numbers(page):
    visit(page, "/?trees=4&panels=bagging")
    expect(page.locator(".stage .xtick")).to_have_text(["1", "2", "3", "4"])


def test_the_legend_names_nothing_that_a_prediction_hides(page):
    visit(page, "/?lesson=textbook")
    expect(page.locator(".lesson .options")).to_be_visible()
    expect(page.locator(".legend").first).not_to_contain_text("ring")
