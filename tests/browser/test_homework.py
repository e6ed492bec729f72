"""Homework from end to end: a teacher sets it, a student does it, and the teacher opens and grades it."""

import re

from playwright.sync_api import expect

from ensemble_playground import grade
from tests.browser.driving import address_of, press, query_of, settled, slider, visit

PLAIN_HTTP = "Object.defineProperty(navigator, 'clipboard', { value: undefined })"
HOLD_AT = "(slider, value) => { slider.value = value; slider.dispatchEvent(new Event('input')) }"


def on_task(page, number):
    expect(page.locator(".task-bar [aria-current]")).to_have_attribute("data-key", str(number))
    page.wait_for_selector("body:not(.between-tasks)")
    settled(page)


def open_task(page, number):
    page.locator(f'.task-bar [data-key="{number}"]').click()
    on_task(page, number)


def link_in_dialog(page):
    box = page.get_by_role("textbox", name="Link", exact=True)
    expect(box).to_have_value(re.compile("homework=true"))
    return box.input_value()


def test_homework_is_set_done_handed_in_and_graded(new_page, tmp_path):
    teacher, student = new_page(), new_page()
    visit(teacher, "/?panels=tree,tree&n=200")
    press(teacher, "Share")
    press(teacher, "Set homework with goals…")
    teacher.locator('.lesson-picker [value="left-out"]').check()
    teacher.get_by_label("A challenge of your own").check()
    teacher.get_by_label("What should students do?").fill("<b>Prune</b> it!")
    teacher.get_by_label("What is measured").select_option("p2.train")
    teacher.get_by_label("Comparison").select_option(">")
    teacher.get_by_label("Compared with").select_option("p1.train")
    teacher.get_by_label("In which panels").select_option("2")
    expect(teacher.locator(".trials .met")).to_have_count(1)
    homework = link_in_dialog(teacher)
    assert "!" not in homework  # which a shell would expand

    student.add_init_script(PLAIN_HTTP)
    student.goto(homework)
    student.get_by_label("Student id").fill("Ann")
    press(student, "Start")
    on_task(student, 1)
    size = student.locator('.dials input[type=range][name="size"]')
    size.evaluate(HOLD_AT, 3)
    size.dispatch_event("change")
    expect(student.locator(".task-bar .met")).to_have_count(1)
    open_task(student, 2)
    expect(student.locator(".written-task .lesson-text")).to_have_text("<b>Prune</b> it!")
    for locked in ("noise", "depth", "trees"):
        expect(slider(student, locked)).to_be_disabled()
    # A goal counts once the slider is let go, and not for a drag that passes through it.
    depth = student.locator(".written-task input[type=range]")
    depth.evaluate(HOLD_AT, 1)
    expect(student.locator(".written-task .goals")).to_contain_text(re.compile(r"✓.*% > 0.0%"))
    expect(student.locator(".task-bar .met")).to_have_count(1)
    depth.dispatch_event("change")
    expect(student.locator(".task-bar .met")).to_have_count(2)

    # Back undoes the change on its way out of the task, and the work is still there.
    student.go_back()
    student.go_back()
    on_task(student, 1)
    assert query_of(student)["size"] == "3"
    open_task(student, 2)
    assert query_of(student)["p2.depth"] == "1"
    student.goto(address_of(student) + "&noise=0&members=tree:depth=9")
    expect(student.locator(".notice")).to_contain_text("This task locks Noise, Members")
    assert query_of(student).keys() & {"noise", "members", "p2.depth"} == {"p2.depth"}

    press(student, "Reset")
    expect(student.locator(".task-remark")).to_contain_text("You met this earlier")
    press(student, "Export")
    expect(student.locator("dialog .exports")).not_to_contain_text("Web page")
    student.keyboard.press("Escape")
    press(student, "Hand in")
    handed_in = link_in_dialog(student)
    expect(student.locator(".met-count")).to_contain_text("2 of 2 met")
    expect(student.locator(".hand-in")).to_contain_text("your earlier settings")
    expect(student.locator(".handed-tasks")).to_have_attribute("aria-busy", "false")
    expect(student.locator(".written-task .goals")).to_have_text(re.compile("^[^✓]*0.0% = 0.0%"))
    press(student, "Copy")
    expect(student.locator(".hand-in")).to_contain_text("Copied")

    teacher.goto(handed_in)
    on_task(teacher, 1)
    expect(teacher.locator(".who")).to_have_text("Handed in by Ann")
    expect(teacher.locator(".lesson .outcome")).to_contain_text("Challenge met")
    open_task(teacher, 2)
    student.goto(handed_in.replace("student=Ann", "student=Bo"))
    on_task(student, 1)
    press(student, "Hand in")
    (tmp_path / "class.csv").write_text(f"id,link\nann,{handed_in}\nbo,{link_in_dialog(student)}\n")
    row, copier = grade(homework, tmp_path / "class.csv")
    assert "id was changed" in copier["problem"]
    assert (row["met"], row["problem"]) == ("yes", "")
    expect(teacher.locator(".written-task .goals b")).to_have_text(
        row["2.1 p2.train > p1.train"].removeprefix("yes: ")
    )


def test_members_cannot_get_round_a_lock_on_any_link(page, tmp_path):
    saved = tmp_path / "mine.json"
    saved.write_bytes(page.request.get("/api/export/experiment.json?n=50&members=tree:depth=9").body())
    visit(page, "/?n=60&lock=depth")
    page.locator("main").evaluate(
        """(main, text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "mine.json"));
            main.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        saved.read_text(),
    )
    expect(page).to_have_url(re.compile("n=50"))
    assert "members" not in query_of(page)
