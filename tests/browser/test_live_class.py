import csv
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from ensemble_playground.lessons.loading import load_lessons
from tests.browser.classes import at_step, choose, in_mode, join, start_class
from tests.browser.driving import PHONE, address_of, download, press, query_of, shown, slider, visit
from tests.servers import nginx_in_front, running

LESSONS = load_lessons()
SMALL = "v=1&n=100&panels=tree&resolution=20"
MARKUP = "<img src=x onerror=alert(1)>"


def turnout(teacher):
    return teacher.locator(".class-turnout")


def tally(page):
    return page.locator(".class-choices b")


def ask(teacher, text, *options):
    press(teacher, "Question")
    teacher.get_by_label("Your question").fill(text)
    teacher.get_by_label("Options").fill("\n".join(options))
    press(teacher, "Ask the class")
    expect(teacher.locator("dialog")).to_have_count(0)


def test_a_class_predicts_explores_and_meets_a_challenge(new_page):
    lesson = LESSONS["bagging-helps"]
    right, wrong = lesson.predict.answer, 1
    noise = lesson.challenge.solution.removeprefix("noise=")
    teacher, ada, bo = new_page(), new_page(**PHONE), new_page()
    loaded, asked = [], []
    teacher.on("request", lambda request: loaded.append(request.url))
    visit(teacher, f"/{lesson.step_link(1)}&present=true")
    assert [address for address in loaded if re.search("live[/.]|classes", address)] == []
    code = start_class(teacher)
    expect(teacher.locator(".class-invitation .warning")).to_contain_text("only on this computer")
    expect(teacher.locator(".class-qr img")).to_be_in_viewport(ratio=1)

    for phone in (ada, bo):
        phone.on("request", lambda request: asked.append(request.url))
    join(ada, code)
    bo.goto(f"/?{SMALL}&theme=dark&class=WRONG")
    expect(bo.get_by_role("alert")).to_contain_text("no class with that code")
    bo.get_by_label("Class code").fill(f" {code[:3].lower()} - {code[3:]}")
    press(bo, "Join")
    expect(teacher.locator(".class-joined")).to_have_text("2 joined")
    teacher.keyboard.press("PageDown")
    steps = ada.evaluate("history.length")

    # A vote, a change of mind, the tally alone, and a second vote.
    choose(ada, right)
    choose(ada, wrong)
    expect(turnout(teacher)).to_have_text("1 of 2 answered")
    expect(tally(teacher)).to_have_count(0)
    teacher.keyboard.press("PageDown")
    for phone in (ada, bo):
        expect(tally(phone)).to_have_text(["100%", "0%", "0%"])
    press(teacher, "Ask again")
    press(teacher, "Set free")
    in_mode(bo, "free")
    expect(bo.get_by_role("button", name="See", exact=True)).to_be_hidden()
    bo.evaluate(
        "history.pushState(null, '', location.search + '&stage=2'); dispatchEvent(new Event('popstate'))"
    )
    assert "stage" not in query_of(bo)
    choose(ada, right)
    choose(bo, wrong)
    assert [address for address in asked if "stage=2" in address] == []
    expect(bo.locator(".class-choices .right")).to_have_count(0)
    press(teacher, "Call back")
    press(teacher, "Next")
    for page in (teacher, ada):
        expect(page.locator(".class-choices .right b")).to_have_text("50%")
    expect(ada.locator(".outcome")).to_contain_text("You predicted it")
    expect(teacher.locator(".panels .area").first).to_be_in_viewport(ratio=1)
    expect(slider(bo, "noise")).to_be_disabled()
    expect(bo.locator(".gallery")).to_have_attribute("tabindex", "0")  # its buttons are locked too

    # The teacher's solution reaches the phones, but is not their work.
    press(teacher, "Next")
    slider(teacher, "noise").fill(noise)
    expect(slider(bo, "noise")).to_have_value(noise)
    assert (ada.evaluate("history.length"), query_of(bo)["theme"]) == (steps, "dark")
    assert "present" not in query_of(bo)
    press(teacher, "Next")
    for phone in (ada, bo):
        at_step(phone, lesson.id, "challenge")
        expect(phone.locator(".outcome")).to_have_text("Not yet.")
    slider(ada, "noise").fill(noise)
    expect(turnout(teacher)).to_contain_text("1 of 2")
    slider(teacher, "trees").fill("3")
    ada.reload()
    expect(ada.locator(".class-receipt")).to_contain_text("Counted")
    assert (query_of(ada)["noise"], "trees" in query_of(ada)) == (noise, False)
    press(teacher, "Close the challenge")
    expect(slider(bo, "trees")).to_have_value("3")

    ask(teacher, MARKUP)
    bo.get_by_label("Your answer").fill(MARKUP)
    press(bo, "Send")
    expect(teacher.locator(".class-foot")).to_contain_text("1 of 2")
    teacher.keyboard.press("PageDown")
    for page in (teacher, ada):
        expect(page.locator(".class-screen :is(h2, li span)")).to_have_text([MARKUP, MARKUP])
    teacher.keyboard.press("PageDown")
    expect(bo.locator(".class-screen")).to_have_count(0)

    press(bo, "Share")
    assert code not in bo.get_by_role("textbox", name="Link").input_value()
    bo.keyboard.press("Escape")
    press(bo, "Leave")
    expect(slider(bo, "noise")).to_be_enabled()
    press(teacher, "End")
    press(teacher, "End the class")
    expect(ada.locator(".notice")).to_contain_text("The class has ended")
    expect(teacher.locator("dialog")).to_contain_text("has ended")
    rows = csv.DictReader(download(teacher, "Download the tallies").decode("utf-8-sig").splitlines())
    assert [row["count"] for row in rows] == ["1", "0", "0", "1", "1", "0", "1", "1"]
    key = json.loads(teacher.evaluate("localStorage['ensemble-playground class last taught']"))["key"]
    assert [address for address in [*loaded, address_of(teacher)] if key in address] == []
    assert teacher.context.cookies() == ada.context.cookies() == []


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_a_class_holds_behind_nginx_through_tabs_pages_and_a_restart(new_page, tmp_path):
    teacher, phone = new_page(), new_page(**PHONE)
    with running(folder=tmp_path) as server, nginx_in_front(server, tmp_path) as address:
        teacher.goto(f"{address}theory?voters=7")
        code = start_class(teacher)
        expect(teacher.locator(".class-address")).to_have_text(f"{address[7:]}?class={code}")
        press(teacher, "Carry on")
        phone.goto(f"{address}theory?lang=zh&class={code}")
        expect(phone.locator(".class-bar")).to_contain_text("正在跟随老师")

        ask(teacher, "Better?", "Yes", "No")
        choose(phone, 1)
        server.kill()
        phone.locator('.class-choices [data-key="2"]').click()
        expect(phone.locator(".class-receipt")).to_have_text("正在发送…")
        server.start()
        expect(phone.locator(".class-receipt.good")).to_be_visible()
        teacher.reload()
        press(teacher, "Show the tally")
        expect(tally(phone)).to_have_text(["0%", "100%"])

        # A second tab waits to be asked, and then the first gives way. Its drawing needs consent.
        second = teacher.context.new_page()
        visit(second, f"{address}?{SMALL}&lock=trees")
        press(second, "Draw")
        press(second, "Clear")
        expect(second.locator("body")).to_have_attribute("data-shown", re.compile("draft-"))
        press(second, "Lead from this tab")
        expect(teacher.get_by_role("button", name="Lead from this tab")).to_be_visible()
        press(second, "Put away")
        expect(phone.locator(".class-screen")).to_have_count(0)
        assert query_of(phone) == {"v": "1", "lang": "zh", "voters": "7"}
        press(second, "Share this data")
        press(second, "Store and share")
        phone.wait_for_url(re.compile(rf"{address}\?v=1&data=\w{{32}}&.*lang=zh"))
        shown(phone)
        in_mode(phone, "following")
        expect(second.locator(".class-invite")).to_contain_text("1 joined")
        assert query_of(phone)["lock"] == "trees"
        press(phone, "退出")
        expect(phone).not_to_have_url(re.compile("lock="))
