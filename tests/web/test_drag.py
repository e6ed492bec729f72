"""The light results of a drag say exactly what the full ones do, and a hall's repeats are cheap."""

import json
import math
import types

import numpy as np
import pytest

from ensemble_playground import Settings, compare, unpack
from ensemble_playground.web import repeats
from tests.servers import in_own_loop

PICTURES = ("grid", "fine_grid", "member_curves", "mistakes", "predicted")
SMALL = "n=80&resolution=30"


def read(content):
    """By the description in docs/api.md."""
    length = int.from_bytes(content[:4], "little")

    def array(found):
        if "dtype" not in found:
            return found
        dtype, count, width = np.dtype(found["dtype"]), math.prod(found["shape"]), found["shape"][-1]
        values = np.frombuffer(content, dtype, count, 4 + length + found["start"])
        if dtype == np.uint8 and count:
            values = values.reshape(-1, width).cumsum(axis=0, dtype=np.uint8).cumsum(dtype=np.uint8)
        return values.reshape(found["shape"])

    return json.loads(content[4 : 4 + length], object_hook=array)


def light(client, query):
    return read(client.get(f"api/drag?{query}").raise_for_status().content)


def assert_says_the_same(part, whole, name=""):
    if isinstance(part, np.ndarray):
        assert np.array_equal(part, unpack(whole)), name
    elif isinstance(part, dict):
        for key, value in part.items():
            assert_says_the_same(value, whole[key][-1:] if name == "curve" else whole[key], key)
    elif isinstance(part, list):
        for each, other in zip(part, whole, strict=True):
            assert_says_the_same(each, other)
    else:
        assert part == (pytest.approx(whole, rel=1e-12) if isinstance(whole, float) else whole), name


@pytest.mark.parametrize(
    ("link", "key", "values", "redrawn"),
    [
        ("bayes=true&points=test", "noise", (0.2, 0.7), [1, 2, 3]),
        ("dataset=blobs&panels=forest,extra_trees,adaboost,tree&vote=hard", "trees", (1, 53), [1, 2, 3]),
        ("panels=bagging,bagging,bagging&p2.sampling=disjoint&p3.trees=4", "trees", (3, 7), [1, 2]),
        ("panels=bagging,bagging&p1.learner=neighbours&p2.sampling=subsample", "trees", (2, 6), [1, 2]),
        ("dataset=sine&panels=bagging,gradient_boosting,adaboost", "trees", (2, 9), [1, 2, 3]),
        ("dataset=friedman&panels=forest,forest&trees=5", "p2.depth", (2, 4), [2]),
        ("useless=2&trees=4", "slice", ("3:-1", "3:1"), [1, 2, 3]),
        ("members=tree,svm:c=2&panels=blending,svm", "c", (0.1, 10), [2]),
    ],
)
def test_a_light_result_has_the_full_ones_numbers_and_every_picture_that_changes(
    client, link, key, values, redrawn
):
    queries = [f"{SMALL}&{link}&{key}={value}" for value in values]
    fulls = [client.get(f"api/compare?{query}").raise_for_status().json() for query in queries]
    for query, full in zip(queries, fulls, strict=True):
        found = light(client, f"{query}&moved={key}")
        assert found.pop("is_dear") is False
        assert_says_the_same(found, full)
        assert [place for place, panel in enumerate(found["panels"], 1) if "grid" in panel] == redrawn
        for panel, *others in zip(found["panels"], *(each["panels"] for each in fulls), strict=True):
            assert others[0].keys() - panel.keys() <= {*PICTURES, "confusion", "later_curve"}
            if "grid" not in panel:
                assert all(others[0].get(name) == others[1].get(name) for name in PICTURES)
        assert "train" in found["data"] or fulls[0]["data"] == fulls[1]["data"]
        assert ("test" in found["data"]) == ("points=test" in link)


def test_a_light_result_is_small_and_says_when_it_is_dear(client):
    response = client.get("api/drag?noise=0.5&moved=noise&coarse=true")
    assert response.num_bytes_downloaded < 12_000
    coarse = compare(Settings(noise=0.5, resolution=100))
    assert_says_the_same(read(response.content)["panels"], coarse["panels"])
    assert light(client, "n=5000")["is_dear"]
    refused = client.get("api/drag?noise=7&moved=noise")
    assert (refused.status_code, refused.json()["detail"][0]["setting"]) == (422, "noise")
    assert "grid" in light(client, f"{SMALL}&moved=no.such.setting")["panels"][0]


def test_a_repeated_answer_is_the_same_and_keeps_languages_and_encodings_apart(client):
    path = f"api/compare?{SMALL}&build={client.get('healthz').json()['build']}"
    wishes = [
        {"Accept-Language": lang, "Accept-Encoding": way}
        for lang in ("en", "zh")
        for way in ("gzip", "identity")
    ]
    first, again = ([client.get(path, headers=wish) for wish in wishes] for _ in range(2))
    for one, other in zip(first, again, strict=True):
        assert (one.content, {**one.headers, "date": ""}) == (other.content, {**other.headers, "date": ""})
    assert [each.headers.get("content-encoding") for each in again] == ["gzip", None] * 2
    assert again[0].content == again[1].content != again[2].content == again[3].content
    assert (
        client.get(path, headers=wishes[0] | {"If-None-Match": first[0].headers["etag"]}).status_code == 304
    )


def test_only_lasting_answers_are_repeated_and_only_a_crowd_is_told_to_pause(monkeypatch):
    clock, reached = types.SimpleNamespace(now=0.0), []
    monkeypatch.setattr(repeats, "time", types.SimpleNamespace(monotonic=lambda: clock.now))

    async def application(scope, _, send):
        reached.append(scope["query_string"])
        await send(
            {"type": "http.response.start", "status": 200, "headers": [(b"cache-control", reached[-1])]}
        )
        await send({"type": "http.response.body", "body": b"answer"})

    async def last_pause(caching, a_second):
        sent = []

        async def send(message):
            sent.append(message)

        for _ in range(2 * a_second):
            clock.now += 1 / a_second
            scope = {
                "type": "http",
                "method": "GET",
                "path": "/api/drag",
                "query_string": caching,
                "headers": [],
            }
            await server(scope, None, send)
        headers = dict(sent[-2]["headers"])
        pause = int(headers[b"drag-pause"])
        assert headers[b"cache-control"] == (b"public, max-age=5" if pause else caching)
        return pause

    server, forever = repeats.Repeats(application), repeats.FOREVER.encode()
    assert in_own_loop(last_pause(b"private, no-cache", 60)) == 0
    assert in_own_loop(last_pause(forever, 2000)) == pytest.approx(170, abs=5)
    assert (len(reached), reached.count(forever)) == (121, 1)
    assert in_own_loop(last_pause(forever, 60)) == 0
