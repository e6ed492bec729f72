"""A drag with several requests in flight. The test holds the clock and every answer, so no timing matters."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.phones import address
from ensemble_playground import compare
from tests.browser.driving import expected_headlines, headlines, pixels, settled, slider, stopped_clock, visit

# Stands in for the network. It has the server's answer ready, and hands it over when told to.
NETWORK = """() => {
    const send = window.fetch;
    window.asked = [];
    window.fetch = (url, options) => {
        if (!window.holds) return send(url, options);
        return new Promise((resolve, reject) => {
            const flight = { url, open: true };
            options.signal.addEventListener("abort", () => {
                flight.open = false;
                reject(options.signal.reason);
            });
            flight.end = async (how) => {
                flight.open = false;
                if (how === "away") return reject(new TypeError());
                const real = await send(how === "refused" ? "api/drag?noise=7" : url);
                const bytes = await real.arrayBuffer();
                const json = async () => JSON.parse(new TextDecoder().decode(bytes));
                const arrayBuffer = async () => bytes;
                resolve({ ok: real.ok, status: real.status, headers: new Headers(), arrayBuffer, json });
            };
            asked.push(flight);
        });
    };
}"""
MOVE = """(slider, value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
}"""
END = "([part, how]) => asked.find(({ url, open }) => open && url.includes(part)).end(how)"
OPEN = "asked.filter((each) => each.open).map((each) => each.url)"


class Hand:
    def __init__(self, page, name):
        self.page, self.name = page, name

    def move(self, *values):
        for value in values:
            slider(self.page, self.name).evaluate(MOVE, value)
            self.page.clock.run_for(17)

    def answer(self, route, value, how="well"):
        flight = next(url for url in self.page.evaluate(OPEN) if self._named(url) == (route, value))
        self.page.evaluate(END, [flight, how])
        self.page.clock.run_for(17)

    def _named(self, url):
        return urlsplit(url).path.removeprefix("api/"), float(
            parse_qs(urlsplit(url).query).get(self.name, [-1])[0]
        )

    def in_flight(self):
        return list(map(self._named, self.page.evaluate(OPEN)))

    def let_go(self):
        slider(self.page, self.name).dispatch_event("change")


def marks(page):
    return page.evaluate("[document.body.dataset.shown ?? null, document.body.dataset.light ?? null]")


def test_a_drag_draws_in_order_and_settles_on_the_full_result(page):
    page.clock.install()
    visit(page, "/?n=100&trees=30")
    settled(page)
    full, hand = pixels(page), Hand(page, "trees")
    page.evaluate(NETWORK)
    page.evaluate("holds = true")
    with stopped_clock(page):
        hand.move(2, 3, 4)
        assert hand.in_flight() == [("compare", 2), ("drag", 3)]  # until the settings are known to be cheap
        build = page.evaluate("asked[0].url").rpartition("=")[2]
        assert ["/" + url for url in page.evaluate("asked.map(each => each.url)")] == [
            address(route, "?n=100", "trees", value, build) for route, value in hand.in_flight()
        ]
        hand.answer("drag", 3)
        hand.move(5, 6, 7, 8, 9)
        assert len(hand.in_flight()) == 5
        newest = hand.in_flight()[-1][1]
        hand.answer("drag", newest)
        for route, value in hand.in_flight()[:3]:
            hand.answer(route, value)
        assert marks(page) == [None, f"v=1&n=100&trees={newest:g}"]
        assert headlines(page).all_inner_texts() == expected_headlines(compare(f"?n=100&trees={newest:g}"))
        assert [now == before for now, before in zip(pixels(page), full, strict=True)] == [True, False, True]
        expect(page.locator(".panels")).to_have_attribute("aria-busy", "true")
        expect(page.locator(".stage")).to_have_attribute("data-state", "stale")

        requests = page.evaluate("asked.length")
        hand.move(3)
        assert (marks(page)[1], page.evaluate("asked.length")) == (
            "v=1&n=100&trees=3",
            requests,
        )  # it was kept

        hand.move(30)
        page.clock.run_for(300)  # still held, but at rest
        assert ("compare", 30) in hand.in_flight()
        assert marks(page)[0] is None
        hand.answer("compare", 30)
        page.evaluate("holds = false")
        hand.let_go()
    settled(page)
    assert (pixels(page), marks(page)[1]) == (full, None)


def test_a_lesson_quotes_a_drag_which_outlasts_a_refusal_and_a_server_that_goes_away(page):
    page.clock.install()
    visit(page, "/?lesson=bagging-helps&stage=3&n=100&trees=5")
    settled(page)
    hand = Hand(page, "noise")
    page.evaluate(NETWORK)
    page.evaluate("holds = true")
    with stopped_clock(page):
        hand.move(0.7, 0.71)
        assert hand.in_flight() == [("compare", 0.7), ("drag", 0.71)]
        hand.answer("drag", 0.71, "refused")
        hand.move(0.72, 0.73)
        assert hand.in_flight() == [("compare", 0.7), ("drag", 0.72)]
        expect(page.locator(".lesson")).to_have_attribute("aria-busy", "true")
        expect(page.locator(".notice")).to_have_count(0)
        hand.answer("drag", 0.72)
        assert hand.in_flight() == [("compare", 0.7), ("drag", 0.73), ("lesson", 0.72)]
        hand.answer("lesson", 0.72)
        expect(page.locator(".lesson")).to_have_attribute("aria-busy", "false")
        for error in expected_headlines(compare(page.evaluate("document.body.dataset.light")))[:2]:
            expect(page.locator(".lesson-text")).to_contain_text(error)
        hand.answer("compare", 0.7, "away")
        hand.answer("drag", 0.73, "away")
        expect(page.locator(".notice")).to_contain_text("cannot be reached")
        hand.move(0.8)
        page.evaluate("holds = false")
        hand.let_go()
    settled(page)
    assert "noise=0.8" in marks(page)[0]
    expect(page.locator(".notice")).to_have_count(0)


def test_the_pace_the_kept_results_and_the_traced_boundary(page):
    page.goto("/healthz")
    found = page.evaluate(
        """async () => {
        const load = (name) => import(`./static/any/js/playground/${name}.js`);
        const [{ Kept }, { Pace }] = [await load("drag/kept"), await load("drag/pace")];
        const { boundaryOf } = await load("map/boundary");
        const kept = new Kept(10);
        for (const key of "abc") kept.keep(key, key, 3);
        kept.find("a");
        kept.keep("d", "d", 3);
        const held = [..."abcd"].map((key) => kept.find(key) ?? "-").join("");
        kept.keep("e", "e", 11);
        const paced = (timing) => {
            const pace = new Pace();
            pace.learn({ inServer: 0, pause: 0, isDear: false, ...timing });
            const room = [1, 4, 5].filter((flights) => pace.hasRoom(flights));
            return [room, pace.gap([], "0.13"), String(pace.gap([10], "0.14")), pace.hasSpare];
        };
        // The top right quarter is the second class's.
        const values = Uint8Array.from({ length: 64 }, (_, cell) => (cell % 8 > 3 && cell > 31 ? 254 : 0));
        return {
            kept: [held, kept.find("e") ?? null],
            far: paced({ took: 150 }),
            slow: paced({ took: 300, inServer: 290 }),
            crowded: paced({ took: 10, pause: 170 }),
            dear: paced({ took: 10, isDear: true }),
            boundary: boundaryOf({ values, shape: [1, 8, 8] }).map((place) => 16 * place),
        };
    }"""
    )
    assert found == {
        "kept": ["a-cd", None],
        "far": [[1, 4], 0, "30", True],
        "slow": [[1, 4], 0, "230", True],
        "crowded": [[1, 4], 170, "Infinity", False],
        "dear": [[], 0, "2", False],
        "boundary": [9, 8, 8, 9, 9, 8, 16, 8, 8, 9, 8, 16],
    }
