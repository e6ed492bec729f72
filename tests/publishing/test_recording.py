"""Recorded answers, with the server as the oracle."""

import gzip
import json
import re

import pytest

from ensemble_playground.analysis.theory.settings import TheorySettings
from ensemble_playground.core.packing import unpack
from ensemble_playground.experiment import Experiment
from ensemble_playground.lessons.loading import load_lessons
from ensemble_playground.publishing.answers import Source
from ensemble_playground.publishing.choosing import Offer, Wishes
from ensemble_playground.publishing.plan import Plan
from ensemble_playground.publishing.recorder import record
from ensemble_playground.publishing.requests import THEORY_READS
from ensemble_playground.settings import Settings

SMALL = "n=60&resolution=20&trees=3&runs=2"


def played(recording, language):
    """Each request, with its status and frames."""
    shared, words = (
        gzip.decompress(each).decode().split("\n") for each in (recording.shared, recording.words[language])
    )

    def whole(text):
        return re.sub(
            r"([\x01\x02])(\d+)", lambda at: whole((shared if at[1] == "\x01" else words)[int(at[2])]), text
        )

    for line in shared:
        if line.startswith("="):
            request, status, *frames = line[1:].split("\t")
            yield *json.loads(request), int(status), list(map(whole, frames))


def values(frame):
    return json.loads(frame, object_hook=lambda x: x | {"data": unpack(x).tobytes()} if "dtype" in x else x)


def same_as_served(client, recording, languages):
    """Gives the routes that were compared."""
    routes = set()
    for language in languages:
        for route, query, status, frames in played(recording, language):
            if route == "votes":
                query = [*query, ("probe", ",".join(map(repr, values(frames[0])["spot"])))]
            served = client.get(f"/api/{route}", params=dict(query), headers={"Accept-Language": language})
            assert (status, list(map(values, frames))) == (
                served.status_code, list(map(values, served.text.splitlines()))
            ), (route, query)  # fmt: skip
            routes.add(route)
    return routes


def test_every_view_is_recorded_as_the_server_answers(client):
    offer = Offer(Experiment(Settings.from_link(f"?{SMALL}&panels=adaboost,bagging,stacking&sweep=classes")))
    plan = offer.plan(Wishes(["trees=2"], ["all"], play=True))
    routes = same_as_served(client, record(plan, Source(), ["zh"]), ["zh"])
    assert routes >= {"compare", "strips", "member", "playback", "rounds", "votes", "stability", "combiner"}


@pytest.mark.parametrize("page", ["playground", "theory"])
def test_two_languages_share_a_lesson_s_arrays(client, page):
    lessons = load_lessons()
    lesson = next(each for each in lessons.values() if each.page == page and not each.retrains)
    routes = ["lesson", "lesson-details", "lessons", "glossary"]
    if page == "theory":
        settings, routes = TheorySettings(lesson=lesson.id, rounds=3), [*routes, *THEORY_READS]
    else:
        settings = Settings.from_link(lesson.step_link(1))
    plan = Plan.of(settings, {"stage": [1, 2, 3, 4], "seed": [8]}, routes)
    recording = record(plan, Source(lessons=lessons), ["en", "zh"])
    assert same_as_served(client, recording, ["en", "zh"]) >= set(routes)
    assert not re.search(r"[\u4e00-\u9fff]", gzip.decompress(recording.shared).decode())
    assert b"dtype" not in gzip.decompress(recording.words["en"])


def test_a_panel_that_a_slider_does_not_reach_is_stored_once():
    settings = Settings.from_link("?panels=tree,blending")
    one, many = (
        len(record(Plan.of(settings, {"trees": stops}), Source(), ["en"]).shared)
        for stops in ([], range(1, 11))
    )
    assert many < 1.05 * one
