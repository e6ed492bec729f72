"""The main flows in three engines, as in a classroom: over plain HTTP, and not under the name localhost."""

import base64
import csv
from collections import Counter
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from ensemble_playground import Settings, compare
from ensemble_playground.lessons.loading import load_lessons
from tests.browser.driving import AFTER_CLICK_TIMERS, PATIENCE, SETTLED, expected_headlines
from tests.browser.engines import ENGINES
from tests.browser.legibility import FAULTS

# Not every driver can save a download, so the file is taken from the link that would start it.
WATCH = """
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    const [files, createObjectURL] = [new Map(), URL.createObjectURL];
    URL.createObjectURL = file => {
        const address = createObjectURL(file);
        files.set(address, file);
        return address;
    };
    HTMLAnchorElement.prototype.click = function () {
        const reader = new FileReader();
        reader.onload = () => { window.saved = reader.result.split(",").at(-1) };
        reader.readAsDataURL(files.get(this.href));
    };
"""
FIND = """return [...document.querySelectorAll(arguments[0])]
    .find(each => each.checkVisibility() && !each.disabled && each.textContent.includes(arguments[1]))"""
TEXTS = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
FETCHES_OF_PRELOAD = """const { href } = document.querySelector("link[as=fetch]");
    return performance.getEntriesByName(href).length"""
COLOURS = """const canvas = document.querySelector(".panels canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size"""


class Tab:
    def __init__(self, driver, site):
        self.driver, self.site, self.run = driver, site, driver.execute_script
        # The page may replace an element between its being found and its being used.
        self.wait = WebDriverWait(driver, PATIENCE / 1000, 0.05, [StaleElementReferenceException])

    def until(self, script, *arguments):
        return self.wait.until(lambda _: self.run(script, *arguments), f"{script} {arguments}")

    def settle(self):
        self.until(f"return ({SETTLED})()")

    def check(self):
        assert self.run("return window.faults ?? []") == []

    def visit(self, address):
        self.check()
        self.driver.get(address if "://" in address else f"{self.site}/?v=1&lang=en{address}")
        self.run(WATCH)
        self.settle()

    def find(self, selector, text=""):
        return self.until(FIND, selector, text)

    def press(self, text, selector="button"):
        self.wait.until(lambda _: self.find(selector, text).click() or True, f"{selector} {text}")

    def stroke(self, element, start, end, kind="mouse"):
        """From and to so many pixels from the element's middle."""
        hand = ActionChains(self.driver, duration=0, devices=[PointerInput(kind, kind)])
        hand.move_to_element_with_offset(element, *start).click_and_hold()
        for _ in range(5):
            hand.move_by_offset((end[0] - start[0]) // 5, (end[1] - start[1]) // 5).pause(0.02)
        hand.release().perform()

    def address(self):
        return self.run("return location.href")

    def query(self):
        return dict(parse_qsl(urlsplit(self.address()).query))

    def headlines(self):
        return self.run(TEXTS, ".card .figure:first-child b")

    def export(self, label, selector="button"):
        self.run("window.saved = null")
        self.press(label, selector)
        return base64.b64decode(self.until("return window.saved"))

    def illegible(self):
        return self.run(f"return ({FAULTS})()")


def drag_and_share(tab):
    tab.visit("")
    assert tab.run("return isSecureContext") is False
    assert tab.run(FETCHES_OF_PRELOAD) == 1
    assert tab.run(COLOURS) > 20
    assert tab.illegible() == []
    tab.stroke(tab.find('input[type=range][name="noise"]'), (-30, 0), (40, 0))
    tab.until('return location.search.includes("noise=")')
    tab.settle()
    noise, numbers = tab.query()["noise"], tab.headlines()
    assert float(noise) > 0.5
    assert numbers == expected_headlines(compare(Settings(noise=float(noise))))

    tab.press("Share")
    tab.find("dialog [role=status]", "opied")
    tab.until('return document.querySelector(".qr img").naturalWidth')
    link = tab.run('return document.querySelector("dialog input").value')
    assert link.startswith(tab.site)
    tab.visit(link)
    assert tab.headlines() == numbers


def zoom_and_go_back(tab):
    tab.stroke(tab.find(".panels .area"), (-60, -60), (40, 40))
    tab.until('return location.search.includes("zoom=")')
    tab.settle()
    assert tab.illegible() == []
    tab.run(f"return ({AFTER_CLICK_TIMERS})()")
    assert "probe" not in tab.query()
    tab.run("history.back()")
    tab.until('return !location.search.includes("zoom=")')


def take_a_lesson(tab):
    lesson = load_lessons()["held-out"]
    tab.press("Lessons")
    tab.press(lesson.title["en"], "dialog a")
    tab.press(lesson.predict.options[lesson.predict.answer - 1]["en"], ".options button")
    tab.find(".outcome", "You predicted it")
    tab.settle()
    tab.find(".lesson-text", tab.headlines()[1])
    assert tab.illegible() == []
    tops = tab.run(
        'return [...document.querySelectorAll(".panels .area")].map(a => a.getBoundingClientRect().y)'
    )
    assert tops[0] == tops[1]


def open_a_file_and_export(tab, folder):
    file = folder / "mine.csv"
    rows = [f"{row % 9},{row % 7 + row % 2 * 4},{'是' if row % 2 else 'no'}" for row in range(60)]
    file.write_text("\n".join(["width,高度,kind", *rows]), encoding="utf-8")
    tab.visit("")
    tab.press("Open a file")
    tab.find("input[type=file]").send_keys(str(file))
    tab.press("Use 60 of 60 rows")
    tab.find(".ytitle", "高度")
    tab.settle()
    numbers = tab.headlines()
    tab.visit(tab.address())
    assert tab.headlines() == numbers

    tab.press("Export")
    assert "高度" in "".join(ElementTree.fromstring(tab.export("Figure, SVG")).itertext())
    assert tab.export("Figure, PNG").startswith(b"\x89PNG")
    curve = "".join(ElementTree.fromstring(tab.export("SVG", ".picture-list button")).itertext())
    assert all(part in curve for part in ("Trees or other members", "trees=50"))
    assert tab.export("PNG", ".picture-list button").startswith(b"\x89PNG")
    table = csv.DictReader(tab.export("Data, CSV").decode("utf-8-sig").splitlines())
    assert Counter(row["kind"] for row in table) == {"是": 30, "no": 30}
    ActionChains(tab.driver).send_keys(Keys.ESCAPE).perform()
    tab.until('return !document.querySelector("dialog[open]")')


def draw(tab, kind):
    tab.visit("&n=20")
    for name in ("Draw", "Clear"):
        tab.press(name)
    tab.find(".card-note", "no training points")
    tab.press("Brush")
    tab.stroke(tab.find(".panels .area"), (-60, -60), (60, -10), kind)
    tab.find(".summary", "one class")
    assert tab.run("return scrollY") == 0


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit class warns of itself
@pytest.mark.parametrize("engine", ENGINES)
def test_the_main_flows(engine, server, tmp_path):
    """One test for each engine, since starting a browser costs more than any flow."""
    with ENGINES[engine](f"127.0.0.1:{server.port}", tmp_path) as driver:
        driver.set_window_size(1280, 900)
        tab = Tab(driver, f"http://classroom.test:{server.port}")
        drag_and_share(tab)
        zoom_and_go_back(tab)
        take_a_lesson(tab)
        open_a_file_and_export(tab, tmp_path)
        draw(tab, "touch")
        tab.check()
