"""A published page, with nothing to talk to. A request that was not recorded is a script error."""

import threading
from contextlib import contextmanager
from functools import partial
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from ensemble_playground.cli import main
from tests.browser.driving import (
    AFTER_CLICK_TIMERS,
    PATIENCE,
    PROJECTOR,
    Gate,
    expected_headlines,
    headlines,
    press,
    query_of,
    saved_by,
    settled,
    shown,
    slider,
    visit,
)

SMALL = "n=60&resolution=20&trees=3&runs=2"
HOSTILE = "</script><!--<img src=x onerror=alert(1)>&amp;"
# Uses every control in every view, on whatever screen the others have left. Gives the views and settings met.
TRY_EVERYTHING = """async () => {
    const frame = () => new Promise((done) => setTimeout(done, 5));
    const isSettled = () => document.body.dataset.shown === location.search.slice(1)
        && !document.querySelector('.panels[aria-busy="true"], .stage:not([data-state="done"])');
    const visible = (query) => [...document.querySelectorAll(query)].filter((each) => each.checkVisibility());
    const met = new Set();
    async function after(action) {
        action();
        do await frame(); while (!isSettled());
        for (const key of new URLSearchParams(location.search).keys()) met.add(key);
    }
    const enter = (input, value) => after(() => {
        input.value = value;
        for (const name of ["input", "change"]) input.dispatchEvent(new Event(name));
    });
    const views = [];
    for (const tab of visible(".tabs button")) {
        await after(() => tab.click());
        const choices = visible(".sub-tabs button");
        for (const choice of choices.length ? choices : [tab]) {
            await after(() => choice.click());
            const { view } = document.querySelector(".stage").dataset;
            views.push(view);
            const inside = ".stage :is(select, input, button:not(.node, .primary))";
            for (let index = 0; index < visible(inside).length; index++) {
                const [control, before] = [visible(inside)[index], location.search];
                if (control.options) {
                    const other = [...control.options].findLast((each) => !each.hidden && !each.selected);
                    if (other) await enter(control, other.value);
                    if (other && location.search === before) met.add(`dead menu in ${view}`);
                } else if (control.type === "range") await enter(control, control.max);
                else await after(() => control.click());
            }
            if (document.querySelector(".stage").dataset.view !== view) await after(() => tab.click());
        }
    }
    return [views, [...met]];
}"""


@pytest.fixture
def offline(browser):
    """A page, and the requests that it has made."""
    context, requests, faults = browser.new_context(**PROJECTOR), [], []
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda asked: asked.url.startswith(("data:", "blob:")) or requests.append(asked.url))
    yield page, requests
    context.close()
    assert faults == []


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


def test_a_file_on_disk_shows_the_server_s_numbers_and_offers_only_what_it_holds(offline, client, tmp_path):
    (page, requests), file = offline, tmp_path / "page.html"
    link = f"?{SMALL}&panels=adaboost,stacking&members=tree,linear"
    assert main(["publish", link, "--slider", "noise=0.1", "--views", "all", "--play", "-o", str(file)]) == 0

    visit(page, file.as_uri() + "?noise=0.12&depth=2&view=nonsense")
    served = client.get(f"/api/compare{link}&noise=0.1").json()
    expect(headlines(page)).to_have_text(expected_headlines(served))
    assert (query_of(page)["noise"], "depth" in query_of(page)) == ("0.1", False)
    slider(page, "noise").press("End")
    expect(headlines(page)).to_have_text(expected_headlines(client.get(f"/api/compare{link}").json()))
    settled(page)

    outside_views = page.locator(":is(button, select, input, summary, a[href]):visible:not(.views *, .tile)")
    assert set(outside_views.evaluate_all("all => all.map(each => each.name || each.textContent)")) == {
        "Skip to the results", "Present", "Light or dark", "Export",
        "noise", "Reset", "Training", "Test", "Play",
    }  # fmt: skip
    address = query_of(page)
    page.locator(".panels .area").first.click()
    page.keyboard.press("+")
    page.locator("button.tile").last.click()
    expect(page.locator(".glimpsed").last).to_be_visible()
    page.locator(".play").first.click()
    page.evaluate(AFTER_CLICK_TIMERS)
    assert query_of(page) == address

    views, met = page.evaluate(TRY_EVERYTHING)
    assert set(views) >= {
        "members",
        "rounds",
        "votes",
        "tree",
        "combiner",
        "dependence",
        "stability",
        "sweep",
    }
    expect(page.locator("a[href]:not([href^='#'])")).to_have_count(0)
    assert set(met) - address.keys() == {"view", "focus", "step", "vary", "layer"}
    assert [each.partition("?")[0] for each in requests] == [file.as_uri()]


def test_export_publishes_a_table_for_a_sandboxed_frame(page, offline, client, tmp_path):
    columns = [[row % size for row in range(40)] for size in (7, 5)]
    table = {
        "feature_names": [HOSTILE, "b"],
        "features": columns,
        "target_name": "kind",
        "classes": ["no", "yes"],
    }
    table["target"] = [int(a > b) for a, b in zip(*columns, strict=True)]
    link = {"data": client.post("/api/datasets", json=table).json()["id"], "title": HOSTILE}
    link |= {"panels": "bagging", "resolution": 20}
    visit(page, f"/?{urlencode(link)}")
    press(page, "Export")
    page.get_by_role("button", name="Web page").click()
    dialog, start = page.locator("dialog.publish"), page.get_by_role("button", name="Record and save")
    expect(dialog).to_contain_text("The file will contain your own data.")
    press(page, "No slider for Depth")
    expect(dialog.locator(".stop-list li")).to_have_count(1)
    stops = dialog.get_by_label("Stops of Trees", exact=True)
    stops.fill("2, 900")
    stops.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("900")
    expect(start).to_be_disabled()
    stops.fill("2")
    stops.press("Enter")
    expect(dialog).to_contain_text("Screens: 2. The file will be about")
    gate = Gate(page, "**/api/publish/page?*")
    gate.mode = "hold"
    with page.expect_request("**/api/publish/page?*"):
        start.click()
    expect(stops).to_be_disabled()
    with page.expect_event("requestfailed"):
        dialog.get_by_role("button", name="Cancel").press("Enter")
    expect(dialog).to_contain_text("Screens: 2.")
    gate.mode = "open"
    (tmp_path / "page.html").write_bytes(saved_by(page, lambda: start.press("Enter")))

    reader, requests = offline
    frame = '<iframe sandbox="allow-scripts allow-downloads" width=1200 height=700 src="page.html?trees=2">'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    with hosted(tmp_path) as address:
        reader.goto(address)
        inside = reader.frames[1]
        shown(inside)
    served = client.get("/api/compare", params=link | {"trees": 2}).json()
    expect(headlines(inside)).to_have_text(expected_headlines(served))
    expect(inside.locator(".assignment-title")).to_have_text(HOSTILE)
    expect(inside.locator(".sub-tabs button")).to_have_count(0)  # Error has no kin to switch to
    assert inside.title().startswith(HOSTILE)
    press(inside, "Export")
    picture = saved_by(reader, inside.get_by_role("button", name="as SVG").first.click).decode()
    assert escape(HOSTILE, quote=False) in picture
    assert requests == [f"{address}/", f"{address}/page.html?trees=2"]
