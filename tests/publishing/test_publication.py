"""Choosing what to record, and what is refused."""

import gzip
import json

import pytest

from ensemble_playground.cli import main
from ensemble_playground.compare import comparison
from ensemble_playground.core.messages import Refusal
from ensemble_playground.data.store import Store
from ensemble_playground.data.table import Table
from ensemble_playground.experiment import Experiment
from ensemble_playground.publishing import publication
from ensemble_playground.publishing.answers import Source
from ensemble_playground.publishing.choosing import Offer, Wishes
from ensemble_playground.publishing.publication import Publication
from ensemble_playground.publishing.recorder import record
from ensemble_playground.publishing.stops import round_stops
from ensemble_playground.settings import SWEEPABLE, Settings

SMALL = "n=60&resolution=20&panels=bagging&trees=3"


def experiment(link):
    return Experiment(Settings.from_link(f"?{link}"))


@pytest.mark.parametrize(
    ("link", "counts"),
    [
        ("", {"noise": 21, "trees": 12}),
        ("noise=0.37&trees=7", {"noise": 22, "trees": 13}),
        ("panels=tree", {"noise": 21, "depth": 13}),
        ("panels=tree,bagging&lock=noise", {"depth": 13, "trees": 12}),
        ("label_noise=0.1", {"label_noise": 11, "trees": 12}),
    ],
)
def test_the_usual_sliders_suit_the_link_and_stop_at_its_values(link, counts):
    plan = Offer(experiment(link)).plan(Wishes())
    assert {key: len(plan.stops[key]) for key in plan.screen_keys} == counts
    assert all(plan.link[key] in stops for key, stops in plan.stops.items() if key in plan.link)


def test_a_panel_s_own_setting_can_move_though_the_link_shares_it():
    plan = Offer(experiment("panels=tree,bagging&trees=3")).plan(Wishes(["p2.trees=1", "p2.depth=2"]))
    assert (plan.stops["p2.trees"], plan.stops["p2.depth"]) == (("1", "3"), ("2", "auto"))
    assert (plan.link["p2.trees"], plan.link["p2.depth"]) == ("3", "auto")


def test_only_the_screen_is_taken_from_an_assignment():
    assignment = "homework=true&work=x&lesson=bagging&pin=noise%3D0&lock=n"
    with pytest.raises(Refusal, match="every student"):
        Offer(experiment(assignment))
    offer = Offer(experiment(f"{assignment}&student=7&title=Hi&hide=noise,depth&focus=2"))
    link = offer.plan(Wishes(["noise"])).link
    assert link == {"v": "1", "seed": link["seed"], "title": "Hi", "hide": "depth", "focus": "2"}


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_student_s_screen_is_recorded_without_ids_or_unused_columns(is_shared, tmp_path):
    columns = [[row % size for row in range(40)] for size in (7, 5, 3)]
    table = Table.checked(
        {"version": 2, "feature_names": ["a", "secret", "b"], "features": columns, "target_name": "y",
         "target": list(range(40)), "classes": None}
    )  # fmt: skip
    (store := Store(tmp_path / "store")).save(table)
    link = f"?{SMALL}&student=secret&outliers=0.2" + is_shared * f"&data={table.id}&x=0&y=2"
    given = Experiment(Settings.from_link(link), store=store)
    offer = Offer(given)
    assert comparison(offer.experiment)["panels"][0]["error"] == comparison(given)["panels"][0]["error"]
    recording = record(
        offer.plan(Wishes(["none"], ["dependence"])), Source(table=offer.experiment.given), ["en"]
    )
    text = gzip.decompress(recording.shared + recording.words["en"]).decode()
    assert ("secret" in text, table.id in text, '"b"' in text) == (False, False, is_shared)


@pytest.mark.parametrize("count", [2, 3, 12, 101])
def test_every_slider_has_valid_stops_and_no_more_than_were_asked_for(count):
    for name in SWEEPABLE:
        stops = round_stops(Settings.controls()[name], count, "1")
        assert 2 <= len(set(stops) - {"auto"}) <= count, name
        assert [Settings.sifted({name: stop})[1] for stop in stops] == [[]] * len(stops)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--slider", "nois"], "no setting called nois"),
        (["--slider", "noise=2"], "noise"),
        (["--slider", "noise:1"], "from 2 to 101 stops"),
        (["--slider", "noise=="], "noise"),
        (["--slider", "gamma"], "gamma changes nothing"),
        (["--slider", "title=a,b"], "title cannot move"),
        (["--slider", "learner"], "values"),
        (["--views", "rounds"], "no view called “rounds”"),
        (["--slider", "noise:101", "--slider", "seed:101"], "fewer than 101 stops of noise"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_file_alone(arguments, reason, tmp_path, capsys):
    (file := tmp_path / "page.html").write_text("earlier")
    assert main(["publish", SMALL, *arguments, "-o", str(file)]) == 2
    assert (reason in capsys.readouterr().err, file.read_text()) == (True, "earlier")


def test_the_estimate_is_close_and_comes_with_a_warning_before_the_work(tmp_path, capsys):
    (file := tmp_path / "rows.csv").write_text(
        "a,b,kind\n" + "".join(f"{i},{i % 7},{'xy'[i > 19]}\n" for i in range(40))
    )
    (models := tmp_path / "published_models.py").write_text(
        "from sklearn.naive_bayes import GaussianNB\nprint('hello')\nMODELS = {'mine': GaussianNB()}\n"
    )
    own = ["--data", str(file), "--models", str(models), "--slider", "trees=1,2", "--format", "html"]
    assert main(["export", "resolution=20&panels=bagging", *own]) == 0
    html, said = capsys.readouterr()
    assert html.startswith("<!doctype html>")
    assert (
        said.index("your own data")
        < said.index(f"about {len(html.encode()) / 1e6:.1f} MB")
        < said.index("Recorded")
    )


def test_size_and_time_are_bounded(monkeypatch):
    wishes = Wishes(["trees=1,2"], play=True)
    with pytest.raises(Refusal, match="too long"):
        list(Publication.of(experiment(SMALL), wishes, "en", most_seconds=-1).record())
    monkeypatch.setattr(publication, "MOST_BYTES", 1_000_000)
    with pytest.raises(Refusal, match="Try leaving out Play, or fewer than 3 stops of trees"):
        next(Publication.of(experiment(SMALL), wishes, "en").record())


def test_a_server_makes_two_pages_at_once_and_stops_when_their_clients_leave(client):
    long = f"/api/publish/page?{SMALL}&slider=noise:51&slider=seed:90"
    with client.stream("GET", long) as first, client.stream("GET", long) as second:
        assert (first.status_code, second.status_code) == (200, 200)
        assert client.get(long).status_code == 503
    for _ in range(500):  # far fewer requests than those two had screens
        if (answer := client.get(f"/api/publish/page?{SMALL}&slider=none")).status_code == 200:
            break
    frames = list(map(json.loads, answer.text.splitlines()))
    assert frames[:2] == [{"done": 0, "total": 1}, {"done": 1, "total": 1}]
    assert "".join(frame["html"] for frame in frames[2:]).endswith("</html>")
