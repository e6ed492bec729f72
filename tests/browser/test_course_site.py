"""A small course site, with no server of ours. benchmarks/course.py takes every built-in lesson."""

import re

import pytest
from playwright.sync_api import expect

from ensemble_playground.cli import main
from ensemble_playground.lessons.loading import load_lessons
from ensemble_playground.models_file import load_models
from tests.browser.course_walk import Reader, file_server
from tests.browser.driving import PATIENCE, PROJECTOR

LESSON = """
order = {order}
title = "{name} <b>"
link = "?n=40&resolution=20&{link}"
predict = {{ text = "Which?", options = ["This", "That"], answer = 2 }}
reveal = {{ text = "A decision tree gets {{{{ p1.train|percent }}}}.", claim = ["true"] }}
explore = {{ control = "{control}", text = "Try it.", explanation = "So." }}
challenge = {{ text = "Now {{{{ p1.train|percent }}}}.", goal = ["{goal}"], solution = "{solution}" }}
"""
# Solutions that no one slider reaches.
OWN = {
    "by-hand": {
        "link": "panels=stump&view=grow",
        "control": "criterion",
        "goal": "grow.yours.leaves == 3",
        "solution": "cuts=y:0:0.6,y:0:-0.1",
    },
    "more-panels": {
        "link": "panels=blending&members=tree,stump&blend=uniform&view=weights",
        "control": "criterion",
        "goal": "settings.panels[2:]|join == 'bagging' and p3.size == 3 and settings.members[1] == 'mine'",
        "solution": "panels=blending,tree,bagging&p3.trees=3&members=tree,mine",
    },
}
MODELS = "from sklearn.naive_bayes import GaussianNB\nMODELS = dict(mine=GaussianNB())\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its folder, and its lessons in order."""
    own = tmp_path_factory.mktemp("course")
    for order, (name, parts) in enumerate(OWN.items()):
        (own / f"{name}.toml").write_text(LESSON.format(name=name, order=order, **parts))
    (own / "models.py").write_text(MODELS)
    names, folder = [*OWN, "bootstrap"], own / "my-site"
    options = ["--lessons", str(own), "--models", str(own / "models.py"), "--only", ",".join(names)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ensemble_playground.publishing.course.THEORY_STOPS", {"voters": (1, 101)})
        patch.setattr("ensemble_playground.publishing.course_lessons.MOST_WORKERS", 1)
        assert main(["publish", "--course", "-o", str(folder), *options]) == 0
    lessons = load_lessons(own, load_models(str(own / "models.py")))
    return folder, [lessons[name] for name in names]


@pytest.fixture
def page(browser):
    with browser.new_context(**PROJECTOR, locale="en-GB") as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


def test_a_reader_takes_the_course_from_disk_and_follows_links_on_a_file_server(site, page):
    folder, lessons = site
    reader = Reader(page, folder, (folder / "index.html").as_uri())
    page.goto(reader.address)
    expect(page.locator(".course a")).to_have_text(["by-hand <b>", "more-panels <b>", re.compile(".")])
    page.get_by_role("button", name="Start the course").click()
    solved = []
    for lesson in lessons:
        reader.take(lesson)
        solved.append(page.evaluate("location.search"))
        reader.card.get_by_role("button", name="Next lesson").click()
    page.get_by_role("dialog").press("Escape")  # the list, as that was the last
    page.go_back()
    expect(reader.card.locator(".outcome")).to_have_text("Not yet.")
    reader.card.get_by_label("Leave the lesson").click()
    expect(page.locator(".front .course .solved")).to_have_count(3)
    assert not reader.faults

    with file_server(folder) as address:
        reader.address = address
        page.goto(address + solved[1])
        reader.reach(lessons[1], "challenge")
        page.get_by_role("button", name="中文").click()
        expect(reader.card.locator(".outcome.good")).to_contain_text("挑战")
        expect(page.locator(".card")).to_have_count(3)
        page.locator(".open-export").click()
        expect(page.get_by_role("dialog").get_by_role("button", name="PNG").first).to_be_enabled()
        assert not reader.faults
        page.goto(f"{address}?page=theory&voters=90")
        expect(page.locator("[name=voters]")).to_have_attribute("aria-valuetext", "101")
        expect(page.locator("[name=accuracy]")).to_be_hidden()
        page.locator("footer").get_by_role("link", name="Glossary").click()
        page.locator(".terms a").first.click()  # only those of the lessons that are here
        reader.reach(lessons[2], "predict")
