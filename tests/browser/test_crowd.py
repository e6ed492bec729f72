"""The class is the ensemble: live, with a teacher and phones, and alone among simulated classmates."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from ensemble_playground.lessons.facts import facts_for
from tests.browser.classes import join, start_class
from tests.browser.driving import PHONE, headlines, press, query_of, settled, spot, visit
from tests.classes.hall import Phone

DATA = "dataset=circles&noise=0.1"


def cut(page, direction, across, down):
    press(page, direction)
    page.touchscreen.tap(*spot(page.locator(".desk .area"), across, down))


def test_two_rounds_are_compared_and_open_as_panels(new_page, client):
    teacher, phone = new_page(reduced_motion="reduce"), new_page(**PHONE)
    visit(teacher, f"/?{DATA}&panels=stump")
    code = start_class(teacher)
    press(teacher, "Carry on")
    join(phone, code)
    others = [Phone(SimpleNamespace(client=client, address=f"api/classes/{code}")) for _ in range(3)]
    press(teacher, "Trees")
    expect(teacher.locator(".class-verdict")).to_have_text("Waiting for the first tree.")

    # A half-grown tree outlasts a reload, and its error on fresh points waits until it is handed in.
    cut(phone, "Vertical", 0.25, 0.5)
    expect(phone.locator(".desk-progress")).to_contain_text("Cuts: 1 of 8")
    phone.reload()
    expect(phone.locator(".desk-progress")).to_contain_text("Cuts: 1 of 8")
    cut(phone, "Horizontal", 0.6, 0.3)
    expect(phone.locator(".desk-progress")).to_contain_text("Cuts: 2 of 8")
    expect(phone.locator(".scorecard")).to_be_hidden()
    press(phone, "Hand in my tree")
    expect(phone.locator(".class-receipt.good")).to_be_visible()
    for other, cuts in zip(others, ["x:0.7:0", "y:0:-0.7", "x:-0.7:0,x:0.7:0"], strict=True):
        other.answer({"number": 1}, cuts).raise_for_status()
    expect(teacher.locator(".class-gallery canvas")).to_have_count(4)
    press(teacher, "Close the round")
    first_vote = teacher.locator(".standings .vote b").inner_text()
    teacher.locator('.class-gallery [data-seat="1"]').hover()
    own_error = teacher.locator(".lent b").inner_text().removeprefix("Seat 1 · ")
    expect(phone.locator(".own-pair b")).to_have_text([own_error, first_vote])

    press(teacher, "Again, with one sample")
    expect(phone.locator(".own-round")).to_contain_text("Everyone has this same sample")
    others[0].answer({"number": 2}, "x:0.7:0").raise_for_status()
    expect(teacher.locator(".class-round .class-size")).to_have_text(["4 trees", "1 tree"])
    votes = teacher.locator(".standings .vote b").all_inner_texts()
    press(teacher, "Close the round")
    expect(phone.locator(".own-round")).to_contain_text(f"the vote's error was {first_vote}")
    expect(phone.locator(".class-receipt")).to_have_text("The round has closed without your tree.")
    expect(phone.locator(".your_tree b")).to_have_text("–")
    own, same = teacher.locator(".standings .machine b").all_inner_texts()
    expect(teacher.locator(".class-moral")).to_contain_text(f"{own} with a sample each, and {same} with one")

    press(teacher, "Open in the playground")
    expect(teacher.locator("dialog")).to_contain_text("until its operator deletes them")
    press(teacher, "Store and open")
    for page in (teacher, phone):
        expect(page.locator(".class-screen")).to_have_count(0)
        expect(headlines(page)).to_have_text([*votes, re.compile("%")])


def test_a_reader_alone_joins_the_simulated_vote(new_page):
    page = new_page(**PHONE)
    visit(page, "/?lesson=class-ensemble&trees=3")
    settled(page)
    expect(page.locator(".class-board")).to_be_hidden()
    press(page, "It makes under half as many mistakes")
    expect(page.locator(".class-round h3").first).to_contain_text("Simulated")
    cut(page, "Vertical", 0.25, 0.5)
    expect(page.locator(".class-gallery .own")).to_have_count(2)
    played = facts_for("playground", f"{DATA}&trees=3&cuts={query_of(page)['cuts']}")["crowd"]()
    votes = [played[each]["vote"]["text"] for each in ("own", "same")]
    expect(page.locator(".standings .vote b")).to_have_text(votes)
    page.go_back()
    expect(page.locator(".class-gallery canvas")).to_have_count(6)
