"""A class as an ensemble, against trees that are walked point by point and against scikit-learn's."""

import asyncio
import base64
import csv
import io
import json
from contextlib import closing

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ensemble_playground import Refusal, Settings, compare
from ensemble_playground.analysis.view_table import VIEW_TABLE
from ensemble_playground.classes.rounds import TreeRound, projected, saved
from ensemble_playground.compare import result_of
from ensemble_playground.core.packing import unpack
from ensemble_playground.crowd.classroom import Classroom
from ensemble_playground.crowd.saved import data_link
from ensemble_playground.data.store import Store
from ensemble_playground.experiment import Experiment
from ensemble_playground.export import data_csv, python_script
from ensemble_playground.publishing.choosing import Offer
from ensemble_playground.saved import open_experiment, save_experiment
from ensemble_playground.web.batches import Batches
from ensemble_playground.web.site import Site
from tests.classes.hall import Phone, Teacher
from tests.maths.cases import experiment_for
from tests.servers import in_own_loop, in_process

SEATS = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 1000]
LINKS = [
    "dataset=circles&noise=0.1",
    "dataset=blobs&classes=4&label_noise=0.1",
    "dataset=sine",
    "dataset=ripple&model_seed=3",
    "dataset=spheres&x=4&y=2",
    "dataset=diabetes&columns=all&x=8&y=2",
]


def random_answers(link, seats=SEATS):
    """Up to five cuts for each seat, through random spots of the map."""
    random, data = np.random.RandomState(0), compare(f"?{link}&panels=stump&resolution=20")["data"]
    low, high = np.reshape(data["frame"], (2, 2)).T
    axes = "xy"[: len(data["features"])]

    def cut():
        x, y = random.uniform(0.8 * low + 0.2 * high, 0.2 * low + 0.8 * high)
        return f"{random.choice(list(axes))}:{x:.6g}:{y:.6g}"

    return {seat: ",".join(cut() for _ in range(random.randint(6))) for seat in seats}


def walked(cuts, x, y, classes, points):
    """A leaf is the points that have always been on the same side as the cut's spot."""
    both = np.vstack([x, points, [cut[1] for cut in cuts] or np.empty((0, x.shape[1]))])
    leaf, drawn = np.zeros(len(both), int), np.arange(len(both)) < len(x)

    def answer(among):
        return np.bincount(y[among].astype(int)).argmax() if classes else y[among].mean()

    answers = np.full(len(both), float(answer(np.ones(len(x), bool))))
    for number, (axis, spot) in enumerate(cuts):
        inside, left = leaf == leaf[len(x) + len(points) + number], both[:, axis] <= spot[axis]
        for name, side in enumerate([inside & left, inside & ~left], 2 * number + 1):
            leaf[side] = name
            if side[drawn].any():
                answers[side] = answer(side[drawn])
    return answers[len(x) : len(x) + len(points)]


def oracle(link, answers, same_sample):
    """The errors of each student, of their vote, and of the machine's."""
    experiment = experiment_for(link)
    dataset, columns, seed = experiment.dataset, experiment.plane.columns, experiment.settings.model_seed
    classes, judge, y = dataset.classes, dataset.evaluation, dataset.train.y
    x, points = (
        part.points.coordinates[[column.first for column in columns]].T for part in (dataset.train, judge)
    )
    samples = np.random.RandomState([seed, 3]).randint(len(y), size=(1001, 30))
    seeds = np.random.RandomState(seed).randint(2**31 - 1, size=1001)
    students, machines = [], []
    for seat, answer in answers.items():
        rows, cuts = samples[0 if same_sample else seat], []
        for axis, *spot in (cut.split(":") for cut in answer.split(",") if cut):
            scaled = [
                (float(at) - c.axis.centre) / c.axis.spread for at, c in zip(spot, columns, strict=False)
            ]
            cuts.append(("xy".index(axis), scaled))
        students.append(walked(cuts, x[rows], y[rows], classes, points))
        tree = (DecisionTreeClassifier if classes else DecisionTreeRegressor)(random_state=seeds[seat])
        machines.append(tree.fit(x, y, sample_weight=np.bincount(rows, minlength=len(y))).predict(points))

    def error(predicted):
        return np.mean(
            predicted != judge.y if classes else ((predicted - judge.y) * dataset.target.spread) ** 2
        )

    def vote(members):
        ballots = [np.equal(members, label).sum(axis=0) for label in range(classes)]
        return np.argmax(ballots, axis=0) if classes else np.mean(members, axis=0)

    return list(map(error, students)), error(vote(students)), error(vote(machines))


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store.sqlite3")


@pytest.mark.parametrize("same_sample", [False, True])
@pytest.mark.parametrize("link", LINKS)
def test_a_round_and_its_panel_match_the_oracle(link, same_sample, store):
    answers = random_answers(link)
    rounds = [TreeRound(f"?{link}", same_sample, answers)]
    result, (students, vote, machine) = (
        projected(rounds, store)["rounds"][0]["result"],
        oracle(link, answers, same_sample),
    )
    assert [tree["error"] for tree in result["gallery"]] == pytest.approx(students)
    ours = [result[who]["error"] for who in ("average", "best", "vote")]
    assert ours == pytest.approx([np.mean(students), min(students), vote])
    assert result["best_seat"] == SEATS[np.argmin(students)]
    assert result["ahead_of_vote"] == sum(error < vote for error in students)
    assert result["cuts"] == pytest.approx(np.mean([cuts.count(":") / 2 for cuts in answers.values()]))
    experiment = Experiment(Settings.from_link(saved(rounds, store)["link"]), store=store)
    # scikit-learn settles a regression tree's tied splits by rounding.
    assert result["machine"]["error"] == pytest.approx(
        machine, rel=1e-9 if experiment.dataset.classes else 0.1
    )

    members = VIEW_TABLE["members"].compute(experiment)["members"]
    assert [member["error"] for member in members] == pytest.approx(students)
    assert members[-1]["name"].text() == "Seat 1000"
    last = VIEW_TABLE["playback"].compute(experiment)["frames"][-1]
    assert last["error"][experiment.dataset.headline] == pytest.approx(vote)
    np.testing.assert_allclose(unpack(last["grid"]), unpack(result["grid"]), atol=1e-6)


def test_a_small_map_is_its_trees_leaves(store):
    (tree,) = projected([TreeRound("?dataset=xor&noise=0", False, {1: "x:0:0,y:0.5:0"})], store)["rounds"][0][
        "result"
    ]["gallery"]
    assert [leaf[:4] for leaf in tree["leaves"]] == [
        [0, 100, 0, 200],
        [100, 200, 0, 100],
        [100, 200, 100, 200],
    ]
    assert {leaf[4] for leaf in tree["leaves"][1:]} == {0, 1}


def test_the_panel_has_every_view_or_says_why_not(store):
    link = saved([TreeRound("?n=100", False, random_answers("n=100"))], store)["link"]
    experiment = Experiment(
        Settings.from_link(f"{link}&trees=2&runs=2&focus=1&member=2&sweep=depth"), store=store
    )
    for name in (
        "member",
        "strips",
        "votes",
        "tree",
        "importance",
        "dependence",
        "disagreement",
        "ambiguity",
        "margins",
    ):
        assert VIEW_TABLE[name].compute(experiment), name
    assert VIEW_TABLE["member"].compute(experiment)["sample"]["draws"] == 30
    *_, stability = VIEW_TABLE["stability"].compute(experiment)
    assert [panel["place"] for panel in stability["panels"]] == [2]
    assert "by hand" in stability["left_out"][0]["reason"].text()
    assert "by hand" in next(VIEW_TABLE["sweep"].compute(experiment))["reasons"][0].text()
    with pytest.raises(Refusal, match="by hand"):
        next(VIEW_TABLE["variance"].compute(experiment))
    assert "no script can train them" in python_script(experiment)
    assert any("own samples" in name for name in next(csv.reader(io.StringIO(data_csv(experiment)))))
    with pytest.raises(Refusal, match="other data"):
        _ = experiment.changed(noise=0.2).panel_runs[0].model
    assert Offer(experiment).usual_sliders() == ["trees", "depth"]  # no published stop has other data


def test_a_file_brings_its_class_to_another_server_and_back_after_a_deletion(store, tmp_path):
    answers = random_answers("n=100")
    link = saved([TreeRound("?n=100&resolution=20", False, answers)], store)["link"] + "&trees=2"
    file = save_experiment(Experiment(Settings.from_link(link), store=store))
    vote, other = pytest.approx(oracle("n=100", answers, False)[1]), Store(tmp_path / "other.sqlite3")
    assert result_of(open_experiment(file.encode()), grids=False)["panels"][0]["error"]["fresh"] == vote
    content = base64.b64decode(json.loads(file)["crowds"][0])
    damaged = [content.replace(b'"1000"', b'"9999"'), content.replace(b"n=100", b"n=1"), b"{}"]

    async def visit(site):
        async with in_process(site) as client:

            async def panel():
                answer = await client.get(f"/api/compare{link}")
                assert "private" in answer.headers["cache-control"]
                return answer.json()["panels"][0]

            async def unstored():
                return (await client.post("/api/open", content=file)).json()["unstored_crowds"]

            assert "not stored here" in (await panel())["unavailable"]
            (crowd_id,) = await unstored()
            for each in damaged:
                bad = json.loads(file) | {"crowds": [base64.b64encode(each).decode()]}
                assert "damaged" in (await client.post("/api/crowds", json=bad)).text
            assert not other.entries()
            assert (await client.post("/api/crowds", content=file)).json() == {"ids": [crowd_id]}
            assert ((await panel())["error"]["fresh"], await unstored()) == (vote, [])
            other.delete(crowd_id)
            assert "not stored here" in (await panel())["unavailable"]
            assert "not stored here" in (await client.get(f"/api/export/experiment.json{link}")).text

    with closing(Site(store=other)) as site:
        in_own_loop(visit(site))


def test_a_class_is_stored_without_a_students_id():
    assert data_link(Settings.from_link("?noise=0.2&student=ada&trees=3")) == "?v=1&noise=0.2"


def test_a_hall_shares_one_fresh_vote_at_a_time():
    async def hall():
        batches, trees, begun, finish, asked = Batches(), [], asyncio.Event(), asyncio.Event(), []

        async def vote():
            count = len(trees)
            begun.set()
            await finish.wait()
            return count

        for seat in range(300):
            trees.append(seat)
            asked.append(asyncio.create_task(batches.answer("round", vote)))
            await begun.wait()
            await asyncio.sleep(0)
        asked.pop(1).cancel()  # the phone whose request began the second batch leaves
        finish.set()
        return await asyncio.gather(*asked)

    assert in_own_loop(hall()) == [1] + [300] * 298


@pytest.mark.parametrize(("crowd", "reason"), [("", "names none"), ("0" * 32, "not stored here")])
def test_a_panel_without_its_class_leaves_the_others(crowd, reason):
    missing, tree = compare(f"?panels=crowd,tree&crowd={crowd}", grids=False)["panels"]
    assert reason in missing["unavailable"]
    assert tree["error"]["fresh"]


def test_a_classmate_is_the_same_in_a_class_of_any_size():
    small, large = (VIEW_TABLE["crowd"].compute(experiment_for(f"trees={size}&seed=31")) for size in (3, 9))
    assert small["own"]["gallery"] == large["own"]["gallery"][:3]
    room = Classroom(experiment_for(""))
    for draw in (room.rows, room.habits):
        np.testing.assert_array_equal(draw([2]), draw([1, 2, 900])[1:2])


def test_the_reader_votes_in_both_simulated_rounds():
    cuts = "y:0:0.2,x:-0.5:0"
    played = VIEW_TABLE["crowd"].compute(experiment_for(f"trees=4&cuts={cuts},x:99:0"))
    (error,), *_ = oracle("", {0: cuts}, False)
    assert played["yours"]["cuts"] == cuts.split(",")
    assert played["yours"]["tree"]["error"]["fresh"] == pytest.approx(error)
    for each in (played["own"], played["same"]):
        assert (each["trees"], each["gallery"][0]["error"]) == (5, pytest.approx(error))


def test_two_live_rounds_become_a_link_that_outlives_the_class(client):
    link, teacher = LINKS[0], Teacher(client)
    phones, answers, votes = [Phone(teacher) for _ in range(3)], random_answers(link, [1, 2, 3]), []
    for number, same_sample in enumerate([False, True], 1):
        poll = teacher.do("trees", link=f"?{link}&trees={number}", same_sample=same_sample)["poll"]
        address = f"{teacher.address}/rounds/{number}"
        assert client.get(f"{address}/vote").json()["rounds"][-1]["result"] is None
        students, vote, _ = oracle(link, answers, same_sample)
        for phone, error in zip(phones, students, strict=True):
            seat = client.get(f"{address}/seats/{phone.seat}", params={"cuts": answers[phone.seat]}).json()
            assert (unpack(seat["sizes"]).sum(), seat["tree"]["error"]["fresh"]) == (30, pytest.approx(error))
            phone.answer(poll, answers[phone.seat]).raise_for_status()
        votes.append(pytest.approx(vote))
        on_phones = client.get(f"{address}/vote")
        assert "gallery" not in on_phones.text
        for shown in (on_phones.json(), teacher.do(f"rounds/{number}/board")):
            assert [each["result"]["vote"]["error"] for each in shown["rounds"]] == votes
    assert [teacher.send(f"rounds/2/{name}", key="no").status_code for name in ("board", "save")] == [
        403,
        403,
    ]
    assert [client.get(f"{address}/seats/{bad}").status_code for bad in ("0", "1?cuts=z")] == [422, 422]
    opened = teacher.do("rounds/2/save")["link"]
    assert teacher.do("rounds/2/save")["link"] == opened
    teacher.do("end")
    assert [
        panel["error"]["fresh"] for panel in client.get(f"api/compare{opened}").json()["panels"][:2]
    ] == votes
