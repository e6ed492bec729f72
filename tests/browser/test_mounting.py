"""Playgrounds inside someone else's document, with no HTTP of their own."""

import base64
import json
import re

from playwright.sync_api import expect

from ensemble_playground import Settings, compare
from tests.browser.driving import drag, expected_headlines, headlines, press, slider, spot

HOST = '<!doctype html><title>Host</title><div id="plain"></div><div id="shadowed"></div>'
MOUNT = """async ({texts, query, ...boot}) => {
    const base = `/static/${boot.build}`;
    const { mount } = await import(`${base}/js/playground/mount.js`);
    const { State } = await import(`${base}/js/shared/state.js`);
    const { loadPlotlyFrom } = await import(`${base}/js/shared/standalone.js`);
    const shadow = document.querySelector("#shadowed").attachShadow({ mode: "open" });
    const loading = [document.head, shadow].flatMap((parent) =>
        ["theme", "elements", "frame", "course", "pictures", "sidebar", "panels", "views"]
        .map((name) => new Promise((onload) => {
            const link = { rel: "stylesheet", href: `${base}/css/${name}.css`, onload };
            parent.append(Object.assign(document.createElement("link"), link));
        })));
    await Promise.all(loading);
    const transport = {
        async send({ route, query, body }) {
            const { status, content } = await window.answer(route, query ?? "", body ?? null);
            return new Response(Uint8Array.from(atob(content), (each) => each.charCodeAt(0)), { status });
        },
    };
    const options = { boot, texts, transport, plotly: loadPlotlyFrom(`${base}/plotly.min.js`) };
    const elements = [document.querySelector("#plain"), shadow.appendChild(document.createElement("div"))];
    window.saved = [];
    const links = [{ trees: 3 }, { trees: 4, theme: "dark", lock: "n" }];
    window.states = links.map((values) => new State(boot, values));
    window.mounted = elements.map((element, index) => mount(element, {
        ...options,
        state: states[index],
        save: (name, file) => saved.push([name, file.size > 100]),
        site: index ? { address: "https://course.example/", open() {} } : undefined,
    }));
}"""


def test_two_playgrounds_share_a_document_and_nothing_else(page, client):
    def answer(route, query, body):
        response = client.request("POST" if body else "GET", f"/api/{route}?{query}", content=body)
        return {"status": response.status_code, "content": base64.b64encode(response.content).decode()}

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.expose_function("answer", answer)
    page.route("**/host", lambda route: route.fulfill(content_type="text/html", body=HOST))
    page.goto("/host")
    entries = page.evaluate("history.length")
    page.evaluate(MOUNT, json.loads(re.search(r'id="boot">(.*?)</script>', client.get("/").text)[1]))
    first, second = page.locator("#plain"), page.locator("#shadowed .playground")

    slider(first, "noise").fill("0.1")
    expect(headlines(first)).to_have_text(expected_headlines(compare(Settings(trees=3, noise=0.1))))
    expect(headlines(second)).to_have_text(expected_headlines(compare(Settings(trees=4))))
    expect(slider(first, "n")).to_be_enabled()
    expect(slider(second, "n")).to_be_disabled()
    expect(first).to_have_attribute("data-theme", "light")

    first.get_by_label("Noise, exact value").fill("7")
    page.keyboard.press("Enter")
    first.locator(".map").first.hover()
    for part, count in ((first, 4), (second, 0)):
        expect(part.locator(".notice, .readout:visible")).to_have_count(count)

    # Keys go to the playground that has the keyboard.
    page.evaluate("states.forEach((state) => state.set({ present: true }))")
    second.locator(".summary").click()
    page.keyboard.press("Escape")
    assert page.evaluate("states.map((state) => state.isOn('present'))") == [True, False]

    area = second.locator(".area").first
    area.scroll_into_view_if_needed()
    drag(page, spot(area, 0.3, 0.3), spot(area, 0.7, 0.7))
    expect(second).to_have_attribute("data-shown", re.compile("zoom="))
    press(second, "Why it works")
    page.evaluate("states[1].set({ runs: 2 })")
    expect(second.locator(".stage")).to_contain_text("of 2")
    press(second, "Share")
    expect(second.locator(".qr img")).to_have_attribute("src", re.compile("blob:"))
    expect(first.get_by_role("button", name="Share")).to_have_count(0)
    page.keyboard.press("Escape")
    press(second, "Export")
    for count, name in enumerate(("Python script", "Figure, PNG"), 1):
        second.get_by_role("button", name=name).click()
        page.wait_for_function(f"saved.length === {count}")
    assert page.evaluate("saved") == [["ensemble-script.py", True], ["ensemble-figure.png", True]]

    page.evaluate("mounted[1].unmount(); states[1].set({ noise: 1 })")
    assert page.evaluate("shadowed.shadowRoot.querySelector('div').outerHTML") == '<div class=""></div>'
    slider(first, "trees").fill("5")
    expect(first).to_have_attribute("data-shown", "v=1&noise=0.1&trees=5&present=true")
    assert [url for url in asked if "/api/" in url] == []
    host = page.evaluate("[location.search, history.length, document.title, document.body.attributes.length]")
    assert host == ["", entries, "Host", 0]
