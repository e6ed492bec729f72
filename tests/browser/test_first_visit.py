"""What a browser with nothing in its cache has to fetch, and that bundled modules mean what they did."""

import re

import pytest
from playwright.sync_api import expect

from ensemble_playground.web.bundles import Bundle
from ensemble_playground.web.script_source import parse
from tests.browser.driving import Gate, address_of, headlines, press, settled_view, shown, slider

MOST_REQUESTS = 15

AWKWARD = {
    "js/p/main.js": r"""
import {
  count as next, // a comment's "quote
  name,
} from "./a.js";
import "./b.js";

const [four, of] = [4, { return: 8, export: 1 }];
const quotes = /["'`/]\/* /;
const nested = `a  ${[1, 2].map((n) => `{ ${n / 2} // ${/ }/.source}`).join(/* } */ " , ")}
  import { x } from "./y.js"; \${ $ } </script>`;
function ended() {
  return /* a line break
  ends this */ 1;
}
const lazy = await Promise.all([import("./c.js"), import("./d.js"), import("./a.js")]);
const sums = [four / 2 / 1, of.return / 2, four - -1, four + +"1", typeof /a/, four ? 0.5 : 1];
report([name, next(), lazy[0].c(), lazy[1].d(), lazy[2].count(), quotes.source, nested, ended(), sums]);
""",
    "js/p/a.js": 'let n = 0;\nexport const name = "a /* b */";\nexport function count() {\n  return ++n;\n}',
    "js/p/b.js": 'import { count } from "./a.js";\nconst name = count();',
    "js/p/shared.js": "export const name = [];",
    "js/p/c.js": 'import { name } from "./shared.js";\nexport const c = () => name.push(this);',
    "js/p/d.js": 'import { name } from "./shared.js";\nexport const d = () => name.push(1);',
}


def test_bundled_modules_do_what_the_browser_does_with_their_sources(page):
    joined = Bundle("p", lambda name: parse(name, AWKWARD[name]))
    files = AWKWARD | {"p.js": joined.script(), "whole.js": joined.whole()}
    files |= {f"p/{name}": joined.chunk(name) for name in joined.chunks}
    assert joined.chunks.keys() == {"js/p/c.js", "js/p/d.js"}
    page.route(
        "**/awkward/**",
        lambda route: route.fulfill(
            body=files[route.request.url.partition("/awkward/")[2]], content_type="text/javascript"
        ),
    )
    page.goto("/healthz")
    run = "(name) => new Promise((report, fail) => { window.report = report; import(name).catch(fail); })"
    native, split, whole = (
        page.evaluate(run, f"/awkward/{name}") for name in ("js/p/main.js", "p.js", "whole.js")
    )
    assert native[:5] == ["a /* b */", 2, 1, 2, 3]
    assert split == whole == native


def test_a_first_visit_is_few_requests_and_the_announced_result_is_the_one_used(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/?noise=.50&p2.trees=4&n=60&bayes=true&points=test&student=李+(2)&title=Hi&zoom=0,1,0,1")
    shown(page)
    settled_view(page, "curve")
    expect(page.locator(".tile b").last).to_be_visible()
    assert len(asked) <= MOST_REQUESTS, asked
    first, script = (
        [index for index, address in enumerate(asked) if part in address] for part in ("compare", "plotly")
    )
    assert len(first) == 1
    assert first < script
    announced = page.locator("link[as=fetch]").evaluate("link => link.href")
    assert asked[first[0]] == announced

    def from_an_earlier_build(route):
        route.continue_(url=route.request.url.replace("/static/", "/static/earlier"))

    link = address_of(page)
    page.route("**/export.js", from_an_earlier_build)
    with page.expect_event("domcontentloaded"):
        press(page, "Export")
    assert address_of(page) == link


LABELS = """(map) => [...map.querySelectorAll("text")].map((text) => {
    const { x, y } = text.getBoundingClientRect();
    return [text.textContent, x, y];
})"""
SLOW_SCRIPT = """const entries = performance.getEntriesByType.bind(performance);
performance.getEntriesByType = (kind) => kind === "resource"
    ? [{ name: "/bundles/playground.js", responseStart: 0, responseEnd: 900 }] : entries(kind);
// A second try comes at once, and the page is never left alone for long enough.
const later = setTimeout;
window.setTimeout = (act, delay) => (delay > 9000 ? 0 : later(act, delay === 3000 ? 0 : delay));"""


def test_on_a_slow_network_plotly_waits_for_a_chart_and_the_axes_do_not(page):
    asked = []
    page.on("request", lambda request: asked.extend(re.findall("plotly", request.url)))
    page.add_init_script(SLOW_SCRIPT)
    chunk = Gate(page, "**/views/curve.js*")
    chunk.mode = "away"
    page.goto("/?dataset=iris&trees=3")
    expect(headlines(page)).to_have_count(3)
    expect(page.locator(".notice")).to_contain_text("cannot be reached")
    chunk.open()
    slider(page, "trees").fill("4")
    expect(page.locator(".card h2").nth(1)).to_contain_text("4")
    settled_view(page, "curve")
    expect(page.locator(".notice")).to_have_count(0)
    page.evaluate("document.fonts.ready")
    early = page.locator(".card .map").first.evaluate(LABELS)
    assert not asked
    page.locator(".chart").scroll_into_view_if_needed()
    shown(page)
    page.evaluate("scrollTo(0, 0)")
    final = page.locator(".card .map").first.evaluate(LABELS)
    assert len(early) > 6
    for (text, *place), (same, *then) in zip(early, final, strict=True):
        assert (text, place) == (same, pytest.approx(then, abs=3))


def test_a_slow_first_result_leaves_the_controls_free_and_is_given_up_for_the_next(page):
    Gate(page, "**/api/compare?*").mode = "hold"
    page.goto("/?trees=9", wait_until="commit")
    with page.expect_event("requestfailed", lambda request: "trees=9" in request.url):
        slider(page, "trees").fill("2")
