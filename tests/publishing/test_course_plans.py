"""What a course site would record of each lesson, and how it treats its folder. Nothing is built here."""

from pathlib import Path
from random import Random
from urllib.parse import parse_qsl

import pytest

from ensemble_playground.cli import main
from ensemble_playground.core.messages import Refusal
from ensemble_playground.lessons.loading import load_lessons
from ensemble_playground.publishing.answers import Source
from ensemble_playground.publishing.course_folder import SiteFolder
from ensemble_playground.publishing.course_ladders import choice_ladders, number_ladders, numbers_in
from ensemble_playground.publishing.course_lessons import Course, record_lesson, source_of
from ensemble_playground.publishing.course_stops import LessonStops
from ensemble_playground.settings import Settings

SOURCE = Source(lessons=load_lessons())


@pytest.mark.parametrize("lesson", SOURCE.lessons.values(), ids=SOURCE.lessons)
def test_every_outline_has_the_solution_among_other_stops(lesson):
    solution, start = dict(parse_qsl(lesson.challenge.solution)), dict(parse_qsl(lesson.query()))
    for outline in LessonStops(lesson, SOURCE).outlines():
        (plan,) = outline.plans
        assert lesson.explore.control in plan.stops
        for key, value in solution.items():
            assert value in plan.stops[key]
            assert key in (*outline.dials, "cuts")
            assert set(plan.stops[key]) - {value, start.get(key), "auto"}, f"{key} has nothing else to try"
        cuts = solution.get("cuts", "").split(",")
        for made in range(len(cuts) if "cuts" in solution else 0):
            trees = [tree.split(",") for tree in plan.stops["cuts"] if tree]
            offered = [tree[-1] for tree in trees if tree[:-1] == cuts[:made]]
            assert cuts[made] in offered
            assert len(offered) > 1


@pytest.mark.parametrize(
    ("name", "key", "stops"),
    [
        ("jury", "correlation", {"0.3"}),
        ("residuals", "p2.trees", {"1", "2", "3", "10"}),
        ("small-k-fails", "useless", {"48"}),
        ("soft-votes", "focus", {"1", "2"}),
        ("boosting", "step", {"1", "50"}),  # "Press Play"
        ("tuning", "model_seed", {"0", "1", "2"}),  # "or New bootstrap"
    ],
)
def test_what_a_text_asks_for_is_recorded(name, key, stops):
    assert stops <= set(next(LessonStops(SOURCE.lessons[name], SOURCE).outlines()).plans[0].stops[key])


def test_the_numbers_to_try_are_those_that_the_author_wrote():
    text = (
        "Set panel 2's Trees to 17, then 1,500, with 0.25 or 30%. It gets {{ p1.fresh|fixed(4) }}, under 0.9."
    )
    assert numbers_in(text, percentages=False) == {17, 1500, 0.25}
    assert numbers_in(text, percentages=True) == {17, 1500, 0.25, 0.3}


@pytest.mark.parametrize(("name", "solution"), [("trees", "137"), ("noise", "0.137"), ("gamma", "0.137")])
def test_an_odd_solution_is_not_the_only_odd_stop(name, solution):
    control = Settings.controls()[name]
    with_it, without = (
        number_ladders(control, control["default"], each, (), Random(0)) for each in (solution, None)
    )
    # The finest ladder of a whole number has every value.
    for ladder, plain in zip(with_it[1:], without[1:], strict=True):
        assert solution in ladder
        assert len(set(ladder) - set(plain)) == 3


def test_a_menu_keeps_a_choice_that_is_not_the_solution():
    ladders = choice_ladders(list("abcde"), "b", "d", Random(0))
    assert (ladders[0], len(ladders[-1])) == (list("abcde"), 3)


def test_a_lesson_loses_a_student_s_id_and_is_refused_if_it_cannot_be_small_enough(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text("""
    order = 1
    title = "Mine"
    link = "?n=40&resolution=20&panels=stump&student=secret"
    predict = { text = "Which?", options = ["This", "That"], answer = 2 }
    reveal = { text = "That.", claim = ["true"] }
    explore = { control = "criterion", text = "Try it.", explanation = "So." }
    challenge = { text = "Go.", goal = ["'entropy' in settings.criterion"], solution = "criterion=entropy" }
    """)
    course = Course(tmp_path, only=("mine",))
    assert "secret" not in str(source_of(course).lessons["mine"].listing("en"))
    monkeypatch.setattr("ensemble_playground.publishing.course_lessons.LARGEST_LESSON", 100)
    with pytest.raises(Refusal, match="mine takes more than"):
        record_lesson(course, "mine", 0)


def build(path, content, **more):
    folder = SiteFolder(path)
    with folder.building():
        folder.add({"a.js": content, **more})
        folder.finish(folder.assets.encode())


def contents(path):
    return {
        file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()
    }


def script_of(path):
    """What a reader would get."""
    return (path / (path / "index.html").read_text() / "a.js").read_bytes()


def test_a_new_site_replaces_only_our_own_files(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    build(tmp_path, b"one", edited=b"ours")
    old = (tmp_path / "index.html").read_text()
    (tmp_path / old / "edited").write_text("changed")
    (tmp_path / old / "notes.txt").write_text("mine")
    for _ in range(2):
        build(tmp_path, b"two")
        left = contents(tmp_path)
        assert script_of(tmp_path) == b"two"
        assert (left["CNAME"], left[f"{old}/edited"], left[f"{old}/notes.txt"]) == (
            b"mine",
            b"changed",
            b"mine",
        )
        assert len(left) == 6  # with the page, its script and the ledger


@pytest.mark.parametrize("was_ours", [False, True])
def test_a_page_that_somebody_else_wrote_is_kept(tmp_path, was_ours):
    if was_ours:
        build(tmp_path, b"one")
    (tmp_path / "index.html").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(Refusal, match=r"index\.html was not written by this command"):
        build(tmp_path, b"two")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("renames", range(5))
def test_a_build_that_stops_at_any_point_leaves_a_whole_site(tmp_path, monkeypatch, renames):
    build(tmp_path, b"one")
    replace, left = Path.replace, iter(range(renames))

    def interrupted(path, target):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupted)
        with pytest.raises(KeyboardInterrupt):
            build(tmp_path, b"two", other=b"")
    assert script_of(tmp_path) == (b"two" if renames == 4 else b"one")
    build(tmp_path, b"three")
    assert (script_of(tmp_path), len(contents(tmp_path))) == (b"three", 3)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--course", "?noise=0.1"], "takes its links"),
        (["--only", "jury"], "need --course"),
        (["--course", "--only", "jury,nonsense"], "no lesson called “nonsense”"),
        (["--course", "--lessons", "nowhere"], "no lessons folder"),
    ],
)
def test_a_mistaken_command_writes_nothing(tmp_path, capsys, arguments, complaint):
    assert main(["publish", "-o", str(tmp_path / "site"), *arguments]) == 2
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
