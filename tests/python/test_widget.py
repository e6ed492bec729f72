"""The widget's Python side, with the test in the place of its page."""

import gc
import gzip
import json
import queue
import re
import subprocess
import sys
import threading

import numpy as np
import pytest
from ipywidgets.embed import dependency_state
from sklearn.neighbors import NearestCentroid
from threadpoolctl import threadpool_info, threadpool_limits

from ensemble_playground import Refusal, Settings, Table, compare, playground
from ensemble_playground.core.messages import catalogue
from ensemble_playground.notebook.files import page_files

X = np.random.default_rng(0).normal(size=(5000, 2))
TABLE = Table.from_arrays(X, X[:, 0] > X[:, 1])


class Page:
    def __init__(self, widget):
        self.widget, self.heard = widget, queue.Queue()
        widget._send = lambda message, buffers: self.heard.put((message["content"], buffers))

    def tell(self, kind, *buffers, **content):
        self.widget._handle_custom_msg({"kind": kind, "id": "view"} | content, buffers)

    def start(self):
        self.tell("start")
        return self.heard.get_nowait()[0]["edition"]

    def ask(self, route, query="", body=b""):
        method = "POST" if body else "GET"
        self.tell("ask", body, method=method, path=f"/api/{route}", query=query, languages="en", more=False)

    def answer(self, *request):
        self.ask(*request)
        message, (content,) = self.heard.get(timeout=60)
        return message["status"], json.loads(content)


def test_importing_the_package_loads_no_notebook_or_web_package():
    code = "import sys, ensemble_playground; print({'anywidget', 'traitlets', 'fastapi'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match=re.escape('install "ensemble-playground[notebook]"')):
        playground()


def test_the_result_is_that_of_compare():
    arguments = {"data": TABLE, "models": {"mine": NearestCentroid()}}
    widget = playground("?panels=tree", **arguments)
    assert widget.link == f"?v=1&data={TABLE.id}&panels=tree,mine"
    assert widget.result == compare(widget.link, **arguments)
    assert widget.result["panels"] == compare("?panels=tree", **arguments)["panels"]


def test_a_new_link_keeps_the_data_unless_it_names_other_data():
    widget = playground(data=TABLE)
    widget.link = Settings(trees=3)
    assert widget.link == f"?v=1&data={TABLE.id}&trees=3"
    page = Page(widget)
    page.tell("moved", link="?v=1&trees=4", edition=page.start())
    widget.link += "&depth=2"
    assert widget.result == compare("?trees=4&depth=2")


@pytest.mark.parametrize("dataset", ["moons", "iris"])
def test_a_dataset_added_to_the_link_replaces_the_table(dataset):
    widget = playground("?panels=tree&dataset=circles", TABLE)
    widget.link += "&depth=2"
    assert f"data={TABLE.id}" in widget.link
    widget.link += f"&dataset={dataset}"
    assert widget.result == compare(f"?panels=tree&depth=2&dataset={dataset}")


@pytest.mark.parametrize("link", ["?trees=0", "?panels=mine", "moons", 3, "?lesson=none", "?lesson=jury"])
def test_a_bad_link_is_refused_and_changes_nothing(link):
    widget = playground("?trees=3")
    with pytest.raises(Refusal):
        widget.link = link
    assert widget.link == "?v=1&trees=3"


def test_an_unknown_setting_is_pointed_out_where_it_was_written():
    with pytest.warns(UserWarning, match="tres") as caught:
        playground().link = "?tres=3"
    assert caught[0].filename == __file__


def test_a_lesson_opens_by_its_name(client):
    lesson = next(each for each in client.get("api/lessons").json() if each["id"] == "boosting")
    assert Settings.from_link(playground("?lesson=boosting").link) == Settings.from_link(lesson["link"])


def test_only_other_views_are_told_to_follow_a_move():
    page = Page(playground())
    page.tell("moved", link="?v=1&trees=4", edition=page.start())
    page.widget.link = "?trees=5"
    heard = [page.heard.get_nowait()[0] for _ in range(2)]
    assert [(each["link"], each["source"]) for each in heard] == [
        ("?v=1&trees=4", "view"),
        ("?v=1&trees=5", None),
    ]


def test_a_move_that_waited_behind_a_cell_does_not_undo_that_cell():
    page = Page(playground())
    edition = page.start()
    page.widget.link = "?trees=5"
    page.tell("moved", link="?v=1&trees=4", edition=edition)
    assert page.widget.link == "?v=1&trees=5"


def test_data_reaches_neither_the_store_nor_the_saved_notebook(tmp_path, monkeypatch):
    monkeypatch.setenv("ENSEMBLE_PLAYGROUND_DATA", str(tmp_path))
    page = Page(playground("?panels=tree", TABLE))
    assert page.answer("compare", page.widget.link[1:])[0] == 200
    assert page.answer("datasets", "", TABLE.model_dump_json().encode())[0] == 507
    assert list(tmp_path.iterdir()) == []
    assert len(json.dumps(dependency_state(page.widget))) < 10_000
    assert Page(playground()).answer("compare", f"data={TABLE.id}")[0] == 422


def test_the_process_keeps_its_settings():
    def settings():
        threads = {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}
        return sys.getswitchinterval(), gc.get_freeze_count(), threads

    with threadpool_limits(2):
        before = settings()
        assert Page(playground()).answer("compare")[0] == 200
        assert settings() == before


def test_cancelling_stops_the_fits():
    started, released, fits = threading.Event(), threading.Event(), []

    class Slow(NearestCentroid):
        def fit(self, x, y):
            fits.append(len(y))
            started.set()
            released.wait(60)
            return super().fit(x, y)

    page = Page(playground("?panels=bagging&learner=slow", models={"slow": Slow()}))
    page.ask("compare", page.widget.link[1:])
    assert started.wait(60)
    page.tell("cancel")
    page.tell(
        "ask", id="next", method="GET", path="/api/compare", query="panels=tree", languages="", more=False
    )
    assert page.heard.get(timeout=60)[0]["id"] == "next"
    released.set()
    page.widget._site.pools.close()  # which waits for the work to end
    assert len(fits) == 1
    assert page.heard.empty()


def test_every_address_in_the_bundle_can_be_found_without_a_server():
    files = json.loads(gzip.decompress(page_files()))
    asked = set(re.findall(r'\$(?:require|load)\(\s*"([^"]+)"', files["page.js"]))
    assert "js/playground/mount.js" in asked
    assert asked <= set(re.findall(r'"(js/[^"]+)":', files["page.js"]))
    assert set(re.findall(r'\burl\("?([\w./]+)', files["page.css"])) == {"data"}


def test_each_replacement_text_has_a_text_to_replace():
    replaced = {key.removeprefix("notebook.") for key in catalogue("en") if re.match(r"notebook\.\w+\.", key)}
    assert "page.silent" in replaced
    assert replaced <= catalogue("en").keys()


def test_an_answer_on_loopback_fills_a_packet_and_is_otherwise_the_same():
    page = Page(playground())
    ask = {"method": "GET", "path": "/api/compare", "query": "n=50", "languages": "en", "more": False}
    page.tell("ask", b"", loopback=True, **ask)
    _, (content, padding) = page.heard.get(timeout=60)
    assert len(content) + len(padding) > 2**16
    assert json.loads(content) == Page(playground()).answer("compare", "n=50")[1]
