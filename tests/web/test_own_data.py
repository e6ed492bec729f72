import json

import httpx
import pytest

from ensemble_playground import Table
from ensemble_playground.data.store import Store
from ensemble_playground.web.bodies import SMALL
from tests.servers import running

CSV = "\n".join(
    ["a;b;secret;kind", *(f"{row},5;{row * 7 % 11};hush{row};{'xy'[row % 2]}" for row in range(40))]
)


@pytest.fixture
def table(client):
    return client.post("api/import?x=a&y=b&label=kind", content=CSV).json()["table"]


def errors(response):
    return [panel["error"] for panel in response.raise_for_status().json()["panels"]]


def test_only_sharing_stores_data_and_it_outlives_a_restart(tmp_path, table):
    folder = tmp_path / "store"
    with running(folder=folder) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        tried = errors(client.post("api/compare", json=table))
        assert not folder.exists()
        dataset_id = client.post("api/datasets", json=table).json()["id"]
        server.kill()
        server.start()
        shared = httpx.get(f"{server.url}api/compare?data={dataset_id}", trust_env=False)
        assert (errors(shared), shared.headers["cache-control"]) == (tried, "private, no-cache")
        store = Store(folder / "datasets.sqlite3")
        assert "hush" not in store.load(dataset_id).model_dump_json()
        store.delete(dataset_id)
        assert httpx.get(f"{server.url}api/compare?data={dataset_id}", trust_env=False).status_code == 422


def test_large_tables_are_told_apart(client, table):
    def name_in_answer(name):
        body = json.dumps(table | {"feature_names": [name, "b"]}).rjust(SMALL + 1)
        return client.post("api/compare?panels=tree", content=body).json()["data"]["features"][0]["name"]

    assert [name_in_answer("one"), name_in_answer("two")] == ["one", "two"]


def test_a_full_store_refuses_and_keeps_what_it_has(tmp_path, table):
    with running(folder=tmp_path, ENSEMBLE_PLAYGROUND_STORE_MB="0.05") as server:

        def post(name):
            return httpx.post(
                f"{server.url}api/datasets", json=table | {"target_name": name}, trust_env=False
            )

        answers = [post(f"name {number}") for number in range(40)]
        assert (answers[0].status_code, answers[-1].status_code) == (200, 507)
        assert "full" in answers[-1].json()["detail"][0]["message"]
        assert post("name 0").json() == answers[0].json()


def test_a_link_to_unshared_data_says_so(client):
    assert "Press Share" in client.get("api/compare?data=draft-abc").json()["detail"][0]["message"]


def test_there_is_no_listing(client):
    assert client.get("api/datasets").status_code == 405


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://127.0.0.1:1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://rebound.example", "Host": "rebound.example"},
    ],
)
def test_other_sites_cannot_write(client, table, headers):
    table["target_name"] = "never stored"
    assert client.post("api/datasets", json=table, headers=headers).status_code == 403
    assert client.get(f"api/compare?data={Table(**table).id}").status_code == 422


def test_a_classroom_address_can_write(client, table):
    headers = {"Origin": "http://192.168.1.20:8000", "Host": "192.168.1.20:8000"}
    assert client.post("api/datasets", json=table, headers=headers).json() == {"id": Table(**table).id}


@pytest.mark.parametrize("body", [b"", b"[]", b'{"features": [[NaN]]}', b"\xff\xfe", b'{"version": 2}'])
def test_a_bad_table_is_refused(client, body):
    for route in ("compare", "stability", "datasets", "open"):
        assert client.post(f"api/{route}", content=body).status_code == 422


def test_an_oversized_upload_is_refused(client):
    response = client.post("api/import", content=b"1,2\n" * (13 * 2**20))
    assert (response.status_code, "50 MB" in response.text) == (413, True)


def test_a_saved_experiment_opens_without_the_store(client, table):
    saved = client.post("api/export/experiment.json?data=draft-a&trees=9&view=weights", json=table)
    assert client.post("api/open", content=saved.content).json() == {
        "link": "?v=1&trees=9&view=weights",
        "table": table,
        "unstored_crowds": [],
    }


def test_drawing_on_a_dataset_starts_from_the_same_models(client):
    table = client.get("api/drawing?dataset=blobs").json()["table"]
    drawn = client.post("api/compare", json=table).json()["panels"]
    for before, after in zip(client.get("api/compare?dataset=blobs").json()["panels"], drawn, strict=True):
        assert (after["grid"], after["error"]["test"]) == (before["grid"], before["error"]["test"])


@pytest.mark.parametrize("rows", range(7))
def test_the_first_strokes_on_an_empty_plane_draw_or_explain(client, rows):
    table = {
        "feature_names": ["x", "y"], "features": [list(range(rows)), [0] * rows], "target_name": "class",
        "target": [row // 3 % 2 for row in range(rows)], "classes": ["A", "B"],
        "drawing": {"frame": [-1, 7, -4, 4], "lots": [1] * rows},
    }  # fmt: skip
    panels = client.post("api/compare", json=table).json()["panels"]
    assert [bool(panel["grid"]) for panel in panels] == [rows > 0, rows > 0, rows > 4]
    assert all(panel["grid"] or panel["unavailable"] for panel in panels)
    for route in (
        "members",
        "votes",
        "playback",
        "tree",
        "disagreement",
        "stability",
        "variance",
        "export/data.csv",
    ):
        assert client.post(f"api/{route}?runs=2", json=table).status_code in (200, 422)
