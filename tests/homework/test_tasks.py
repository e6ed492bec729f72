"""A task's goal, its locks, and the data that each student gets."""

from urllib.parse import urlencode

import pytest

from ensemble_playground import Refusal, Table, compare
from ensemble_playground.homework.assignment import Assignment
from ensemble_playground.homework.draws import drawn, trial
from ensemble_playground.homework.goals import read_goal
from ensemble_playground.homework.links import changed, values_in
from ensemble_playground.homework.tasks import Sources
from ensemble_playground.lessons.loading import load_lessons

LESSONS = load_lessons()


def task_of(link, table=None):
    return Assignment.from_link(link, Sources(LESSONS, table=table)).tasks[-1]


def errors(screen, student, part="fresh", **more):
    result = compare("?" + urlencode(screen | {"student": student}), grids=False, **more)
    return [panel["error"][part] for panel in result["panels"]]


@pytest.mark.parametrize(
    ("goal", "read", "words"),
    [
        ("P2.fresh < 14%", "p2.fresh < 0.14", "panel 2’s fresh error is below 14%"),
        ("p2.test<=p1.test", "p2.test <= p1.test", "panel 2’s test error is at most panel 1’s test error"),
        (
            "p2.oob>p1.train 2%",
            "p2.oob > p1.train + 0.02",
            "panel 2’s out-of-bag error is above panel 1’s training error plus 2 points",
        ),
        ("hand.cuts>=3", "hand.cuts >= 3", "your own tree’s number of cuts is at least 3"),
    ],
)
def test_a_goal_is_read_and_put_into_words(goal, read, words):
    (condition,) = read_goal(goal)
    assert (str(condition), condition.words(classes=2).text()) == (read, words)


@pytest.mark.parametrize(
    "goal",
    [
        "{{ 7*7 }}",
        "p1.fresh<0.1 or true",
        "p1.settings<1",
        "p7.fresh<1",
        "p1.fresh<nan",
        "p1.size<p2.test",
        "",
    ],
)
def test_a_goal_is_nothing_but_its_grammar(goal):
    with pytest.raises(Refusal):
        read_goal(goal)


def test_a_near_miss_shows_its_digits_and_rounding_dust_decides_nothing():
    below, at_most = read_goal("p1.fresh<14%,p1.fresh<=p2.fresh-0.1")
    assert below.outcome({"p1": {"fresh": 0.1403}}, 2)[:2] == (False, "14.03% > 14%")
    assert at_most.outcome({"p1": {"fresh": 0.2}, "p2": {"fresh": 0.3}}, 2)[:2] == (True, "20.0% = 20.0%")


@pytest.mark.parametrize(
    ("terms", "changes", "put_back"),
    [
        ("lock=depth", "depth=9", ["depth"]),
        ("lock=depth", "p2.depth=9", ["p2.depth"]),
        ("lock=depth", "p1.depth=", ["p1.depth"]),
        ("lock=depth", "members=tree:depth=9", ["members"]),
        ("lock=depth", "p2.members=svm,forest:trees=5:depth=9", ["p2.members"]),
        ("lock=depth", "combiner=tree:depth=9", ["combiner"]),
        ("lock=depth", "members=tree:leaf_size=9,svm&trees=3", []),
        ("lock=depth&members=tree:depth=2,svm", "members=tree,stump:depth=2", ["members"]),
        ("lock=depth&p2.members=tree:depth=2", "p2.members=", ["p2.members"]),
        ("hide=depth", "P2.Depth=9", ["p2.depth"]),
        ("lock=p2.depth", "depth=9&p1.depth=3", ["depth"]),
        ("lock=more", "p2.c=5&depth=3&trees=3", ["p2.c"]),
        ("hide=more", "p2.c=5", []),
        ("lock=panels", "p2.trees=5&trees=3", ["p2.trees"]),
        ("lock=views", "cuts=x:0:0", ["cuts"]),
        ("", "panels=blending,tree", ["panels"]),
        ("", "noise=0&n=5000&seed=8&dataset=xor", ["dataset", "n", "noise", "seed"]),
        ("free=panels", "panels=blending,tree&p1.depth=&p2.depth=2", ["p1.depth", "p2.depth"]),
        ("free=noise,p2.depth", "noise=0&p2.depth=3&depth=3&trees=3", ["depth", "trees"]),
        ("free=noise&lock=noise", "noise=0", ["noise"]),
    ],
)
def test_a_lock_holds_in_every_form(terms, changes, put_back):
    task = task_of(f"?panels=tree,blending&p1.depth=2&goal=p2.fresh<0.1&{terms}")
    screen, found = task.held(task.start, changed(task.start, values_in(f"?{changes}")))
    assert sorted(found) == put_back
    assert [screen.get(key) for key in found] == [task.start.get(key) for key in found]


def test_every_lesson_can_be_solved_within_the_locks_of_its_task():
    for name in LESSONS:
        task = task_of(f"?tasks={name}")
        assert task.held(task.start, changed(task.start, task.solution))[1] == [], name


def test_a_student_whose_first_draw_cannot_be_solved_gets_another():
    task = task_of("?tasks=replacement")

    def gain(screen):
        bootstrap, subsample, _ = errors(screen | {"p2.sample_share": "0.2"}, "s0")
        return bootstrap - subsample

    start, fairness = drawn(task, "s0")
    assert (start["seed"], fairness) == ("8", "fair")
    assert gain(task.start) < 0.01 <= gain(start)
    assert drawn(task, "s0", redraws=False) == (task.start, "unsolved")


def test_the_lesson_that_needs_luck_finds_a_fair_draw_with_many_to_spare(monkeypatch):
    monkeypatch.setattr("ensemble_playground.homework.draws.MOST_DRAWS", 15)
    assert {drawn(task_of("?tasks=tuning"), student).fairness for student in ("u0", "u3")} == {"fair"}


def test_a_written_challenge_starts_unmet_and_solvable_for_each_student():
    task = task_of("?panels=tree&n=200&goal=p1.fresh<0.18&free=depth")
    assert any(errors(task.start, f"s{number}")[0] < 0.18 for number in range(4))
    for student in (f"s{number}" for number in range(4)):
        start, fairness = drawn(task, student)
        assert fairness == "fair"
        assert errors(start, student)[0] >= 0.18
        assert any(errors(start | {"depth": str(depth)}, student)[0] < 0.18 for depth in range(1, 12))


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        ("panels=tree&goal=p1.fresh<0.01&free=depth", "unsolved"),
        ("panels=tree&n=50&goal=p1.train<0.5", "met_already"),
        ("panels=tree&dataset=iris&goal=p1.fresh<0.1", "no_number"),
        ("tasks=bagging-helps&lock=noise", "unsolved"),
        ("tasks=hoeffding", "fair"),
        ("panels=tree&dataset=diabetes&goal=p1.test<5000&free=p1.leaf_size", "fair"),
        ("panels=stump&n=150&noise=0.15&goal=hand.fresh<0.12,hand.cuts<=5", "fair"),
    ],
)
def test_a_teacher_is_told_beforehand(link, verdict, monkeypatch):
    monkeypatch.setattr("ensemble_playground.homework.draws.SAMPLE_IDS", ["a", "b"])
    monkeypatch.setattr("ensemble_playground.homework.draws.MOST_DRAWS", 5)
    found = trial(task_of(f"?{link}"))
    assert (found["verdict"].key, found["fair"]) == (f"tasks.trial.{verdict}", verdict == "fair")


def test_a_drawing_differs_between_students_in_a_task_and_nowhere_else(client):
    drawing = client.get("api/drawing?n=80").json()
    table = Table.model_validate(drawing["table"])
    task = task_of(f"?data={table.id}&panels=tree&goal=p1.test<0.1", table)
    rows = [
        [task.experiment(screen, student).dataset.rows.tolist() for student in "ab"]
        for screen in (task.start, {"data": table.id})
    ]
    assert rows[0][0] != rows[0][1]
    assert rows[1][0] == rows[1][1]


def test_the_page_is_never_sent_a_solution(client):
    report = client.get("api/task?tasks=hoeffding,jury&task=1&student=ann&work=hoeffding;seed=1/").json()
    assert (report["page"], report["put_back"], report["met"]) == ("theory", ["seed"], False)
    assert report["start"].keys() == {"seed"}
    assert "86" not in report["goals"][0]["words"]
    assert client.get("api/task?tasks=jury&task=2").status_code == 422
