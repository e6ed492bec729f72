import codecs
import csv
import io
import json
import os
import socket
import subprocess
import sys

import httpx
import pytest
from sklearn.datasets import load_wine

from ensemble_playground import Settings, Table, compare
from ensemble_playground.cli import main
from ensemble_playground.data.store import Store
from tests.servers import running

TEXTBOOK = "?panels=tree,bagging,bagging&p2.trees=10"


@pytest.fixture
def run(capsys):
    def command(*words, status=0):
        assert main([str(word) for word in words]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


@pytest.fixture
def flowers(tmp_path):
    path = tmp_path / "flowers.csv"
    rows = [f"{row % 7},{row % 5 + (row % 2) * 3},{'=rose' if row % 2 else 'lily'}" for row in range(60)]
    path.write_text("\n".join(["width,height,kind", *rows]))
    return path


def test_the_command_python_and_the_api_agree(run, client):
    printed = json.loads(run("compare", f"http://localhost:8000/{TEXTBOOK}", "--json"))
    assert printed == compare(Settings.from_link(TEXTBOOK), grids=False)
    assert [panel["wrong"]["test"] for panel in printed["panels"]] == [30, 30, 25]
    assert all("grid" not in panel for panel in printed["panels"])
    served = client.get(f"api/compare{TEXTBOOK}").json()
    assert served == compare(Settings.from_link(TEXTBOOK)) | {"ignored": []}


def test_the_table_shows_each_panel(run):
    assert run("compare", TEXTBOOK).splitlines()[3].split() == [
        "Bagging",
        "·",
        "50",
        "0.0%",
        "13.9%",
        "14.2%",
        "11.4%",
    ]


def test_seeds_repeat_the_comparison(run):
    results = json.loads(run("compare", "panels=tree", "--seeds", "3-5", "--json"))
    assert [result["link"] for result in results] == [f"?v=1&seed={seed}&panels=tree" for seed in (3, 4, 5)]
    mean = sum(result["panels"][0]["error"]["fresh"] for result in results) / 3
    assert f"{mean:.1%}" in run("compare", "panels=tree", "--seeds", "3-5")


def test_a_file_gives_the_same_numbers_as_arrays(run, flowers):
    printed = run("compare", "--data", flowers, "--x", "WIDTH", "--y", "height", "--label", "kind", "--json")
    rows = list(csv.reader(flowers.read_text().splitlines()))[1:]
    expected = compare(data=([[float(row[0]), float(row[1])] for row in rows], [row[2] for row in rows]))
    assert [p["error"] for p in json.loads(printed)["panels"]] == [p["error"] for p in expected["panels"]]


def test_a_file_is_learnt_from_whole_unless_the_map_or_a_list_is_named(capsys, tmp_path):
    path = tmp_path / "wine.csv"
    wine = load_wine(as_frame=True).frame
    wine.to_csv(path)

    def outcome(link, *options):
        assert (
            main(["compare", f"panels=forest&trees=5&{link}", "--data", str(path), "--json", *options]) == 0
        )
        printed = capsys.readouterr()
        assert "“target” was taken as the class" in printed.err
        result = json.loads(printed.out)
        return result["panels"][0]["wrong"], [axis["name"] for axis in result["data"]["features"]]

    def bundled(link):
        return compare(f"panels=forest&trees=5&dataset=wine&{link}", grids=False)["panels"][0]["wrong"]

    axes = "--x", "hue", "--y", "ash"
    assert outcome("")[0] == bundled("columns=all")
    assert outcome("", *axes) == (bundled("x=10&y=2"), ["hue", "ash"])
    assert outcome("columns=all", *axes) == (bundled("columns=all"), ["hue", "ash"])
    assert (
        outcome("", "--columns", "hue,#2-#4")[0]
        == outcome("columns=0,1,2,10")[0]
        == bundled("columns=0,1,2,10")
    )


def test_a_saved_experiment_carries_its_data(run, flowers, tmp_path):
    saved = tmp_path / "lab.json"
    saved.write_text(run("export", "?trees=7", "--data", flowers, "--format", "json"))
    assert run("compare", saved) == run("compare", "?trees=7", "--data", flowers)
    saved.write_text(saved.read_text().replace('"version":1', '"version":3', 1))
    assert "newer release" in run("compare", saved, status=2)


def test_a_version_1_experiment_file_opens(run, tmp_path):
    saved = tmp_path / "old.json"
    saved.write_text(
        '{"format":"ensemble-playground","version":1,"link":"?v=1&panels=tree","table":{"version":1,'
        '"feature_names":["a","b"],"features":[[0,1,2,3],[0,0,1,1]],"target_name":"c","target":[0,0,1,1],'
        '"classes":["no","yes"],"drawing":{"frame":[-1,4,-1,2],"lots":[0.1,1,1,1]}}}'
    )
    result = json.loads(run("compare", saved, "--json"))
    assert (result["data"]["classes"], result["data"]["sizes"]) == (
        ["no", "yes"],
        {"train": 3, "test": 1, "fresh": 0},
    )


def test_exports_go_to_standard_output(run):
    compile(run("export", TEXTBOOK, "--format", "py"), "script", "exec")
    assert len(run("export", TEXTBOOK, "--format", "csv").splitlines()) == 601


@pytest.mark.parametrize(("language", "heading"), [("", "panel"), ("&lang=zh", "面板")])
@pytest.mark.parametrize(("kind", "name"), [("csv", "data.csv"), ("results", "results.csv")])
def test_a_csv_file_has_the_pages_bytes(run, client, kind, name, language, heading):
    written = run("export", TEXTBOOK + language, "--format", kind).encode()
    assert written == client.get(f"api/export/{name}{TEXTBOOK}{language}").content
    assert written.startswith(codecs.BOM_UTF8)
    assert written.count(codecs.BOM_UTF8) == 1
    assert heading in written.decode().partition("\r\n")[0]


def test_a_csv_file_is_utf_8_whatever_the_systems_encoding(run):
    words = ["export", "?panels=tree&lang=zh", "--format", "results"]
    done = subprocess.run(
        [sys.executable, "-m", "ensemble_playground", *words],
        env=os.environ | {"PYTHONIOENCODING": "gbk"}, capture_output=True, check=True,
    )  # fmt: skip
    assert done.stdout == run(*words).encode()


def test_the_answer_key_matches_what_each_student_sees(run, client, tmp_path):
    ids = tmp_path / "ids.txt"
    ids.write_text("\ufeffS1\r\n\r\n=2+2\r\n", encoding="utf-8")
    printed = run("key", "?homework=true", "--ids-file", ids)
    assert printed.startswith("\ufeffstudent,")
    key = list(csv.DictReader(io.StringIO(printed[1:])))
    assert [row["student"] for row in key] == ["S1", "'=2+2"]
    seen = client.get("api/compare", params={"student": "s1"}).json()
    assert float(key[0]["p2.fresh"]) == seen["panels"][1]["error"]["fresh"] != float(key[1]["p2.fresh"])
    assert len(run("key", "?panels=tree", "--seeds", "0-3").splitlines()) == 5


def test_the_operator_lists_and_deletes(run):
    dataset_id = Store.configured().save(Table.from_arrays([[0, 0], [1, 1], [2, 5]], ["a", "b", "a"]))
    crowd_id = Store.configured().save_crowd(b"trees")
    kinds = {line[:32]: line for line in run("datasets", "list").splitlines()}
    assert "3 rows" in kinds[dataset_id]
    assert "class's trees" in kinds[crowd_id]
    run("datasets", "delete", dataset_id, crowd_id)
    assert not {dataset_id, crowd_id} & set(run("datasets", "list").split())
    assert "no dataset" in run("datasets", "delete", dataset_id, status=2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["compare", "?noise=3"], "noise cannot be “3”: it must be a number from 0 to 1"),
        (["compare", "data.csv"], "--data"),
        (["compare", "--x", "a"], "needs --data"),
        (["compare", "--data", "missing.csv"], "missing.csv"),
        (["key", "--ids", "x" * 99], "student"),
    ],
)
def test_mistakes_get_one_clear_line(run, words, message):
    assert message in run(*words, status=2)


def test_serving_stays_private_by_default(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert (
        server.output.index("Preparing the kernels")
        < server.output.index("ready")
        < server.output.index("--host")
    )


def test_a_public_url_is_printed_and_given_to_the_page(tmp_path):
    with running("--public-url", "https://school.example/play", folder=tmp_path) as server:
        assert "Students can open https://school.example/play/" in server.output
        assert '"publicUrl":"https://school.example/play/"' in httpx.get(server.url, trust_env=False).text


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="another --port"):
        main(["--no-browser", "--port", str(taken.getsockname()[1])])
