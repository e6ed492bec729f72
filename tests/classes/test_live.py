"""A class over HTTP."""

import csv
import io
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest

from ensemble_playground.lessons.loading import load_lessons
from tests.classes.hall import Phone, Teacher, first, listening
from tests.servers import running

LESSON = load_lessons(None)["overfitting"]
PREDICT, REVEAL, EXPLORE, CHALLENGE = map(LESSON.step_link, range(1, 5))
COMMANDS = {
    "show": {"link": "?noise=0.9"}, "free": {"free": True}, "ask": {"text": "Why?"}, "trees": {"link": ""},
    "reveal": {"poll": 1}, "again": {"poll": 1}, "dismiss": {}, "end": {}, "tallies.csv": {}, "events": {},
}  # fmt: skip


def tallies(teacher):
    return list(csv.DictReader(io.StringIO(teacher.send("tallies.csv").content.decode("utf-8-sig"))))


def test_a_prediction_counts_each_phone_once_and_keeps_its_answer_back(client):
    teacher = Teacher(client, PREDICT)
    phones, poll = [Phone(teacher) for _ in range(3)], teacher.public_state()["poll"]
    for phone, answer in [*zip(phones, (1, 1, 2), strict=True), (phones[0], 2)]:
        phone.answer(poll, answer).raise_for_status()
    before = teacher.do("free", free=False)
    assert (before["joined"], before["answered"]) == (3, 3)
    assert (before["poll"]["counts"], before["poll"]["right"]) == (None, None)
    assert "answer" not in client.get(f"api/lesson{PREDICT}").json()
    assert phones[0].join() == {"seat": 1, "answers": {"1": "2"}}

    shown = teacher.do("reveal", poll=1)["poll"]
    assert (shown["counts"][:2], shown["right"]) == ([1, 2], None)
    assert phones[0].answer(poll, 1).status_code == 409
    assert phones[0].answer(poll, 2).status_code == 200  # a repeat of what was acknowledged

    again = teacher.do("again", poll=1)["poll"]
    phones[1].answer(again, 2).raise_for_status()
    result = teacher.do("show", link=REVEAL)["poll"]
    assert (result["counts"][:2], result["right"]) == ([0, 1], LESSON.predict.answer)
    assert phones[2].answer(again, 1).status_code == teacher.send("again", poll=2).status_code == 409
    assert teacher.do("show", link=EXPLORE)["poll"] is None

    challenge = teacher.do("show", link=CHALLENGE)["poll"]
    for phone in (phones[0], phones[0], phones[2]):
        phone.answer(challenge, "met").raise_for_status()
    assert teacher.do("show", link=CHALLENGE + "&depth=2")["answered"] == 2

    options = client.get(f"api/lesson{PREDICT}").json()["options"]
    rows = [(row["poll"], row["answer"], row["count"], row["joined"]) for row in tallies(teacher)]
    assert rows[:2] == [("1", options[0], "1", "3"), ("1", options[1], "2", "3")]
    assert rows[-1] == ("3", "met", "2", "3")


def test_any_later_step_closes_a_prediction_and_only_an_unanswered_one_reopens(client):
    teacher = Teacher(client, PREDICT)
    phone, poll = Phone(teacher), teacher.public_state()["poll"]
    teacher.do("show", link=CHALLENGE)
    assert phone.answer(poll, 1).status_code == 409
    assert teacher.do("show", link=PREDICT)["poll"] == poll
    phone.answer(poll, 1).raise_for_status()
    teacher.do("show", link=REVEAL)
    assert teacher.do("show", link=PREDICT)["poll"]["revealed"]


def test_questions_cover_the_lesson_and_stay_text(client):
    teacher = Teacher(client, PREDICT)
    phones = [Phone(teacher) for _ in range(4)]
    poll = teacher.do("ask", text='=HYPERLINK("x")\n\ndata: {}')["poll"]
    for phone, words in zip(phones, ["Variance", " variance ", "Variance", "=1+1"], strict=True):
        phone.answer(poll, words).raise_for_status()
    with listening(teacher) as events:
        assert next(events)["poll"] == poll
    assert teacher.public_state()["poll"]["options"] == []
    shown = teacher.do("reveal", poll=poll["number"])["poll"]
    assert (shown["options"], shown["counts"]) == (["Variance", "=1+1"], [3, 1])
    assert [(row["question"][:2], row["answer"]) for row in tallies(teacher)][1] == ("'=", "'=1+1")
    assert teacher.do("dismiss")["poll"]["kind"] == "prediction"

    poll = teacher.do("ask", text="Which?", options=["a", "b"], right=2)["poll"]
    assert poll["right"] is None
    assert [phones[0].answer(poll, bad).status_code for bad in (0, 3, "a", "")] == [422] * 4
    assert teacher.do("reveal", poll=poll["number"])["poll"]["right"] == 2
    assert teacher.do("show", link=REVEAL)["poll"]["kind"] == "prediction"


@pytest.mark.parametrize(
    "question",
    [{"text": " "}, {"text": "x" * 301}, {"text": "?", "options": ["a"]}, {"text": "?", "right": 1}],
)
def test_a_bad_question_is_refused(client, question):
    teacher = Teacher(client)
    assert teacher.send("ask", **question).status_code == 422
    assert teacher.public_state()["poll"] is None


def test_nothing_can_be_led_without_the_key(client):
    teacher, other = Teacher(client, PREDICT), Teacher(client)
    before = teacher.public_state()
    for command, values in COMMANDS.items():
        for key in ({}, {"key": other.key}):
            assert client.post(f"{teacher.address}/{command}", json=values | key).status_code == 403
    assert teacher.public_state() == before
    assert client.get("api/classes").status_code == 405
    assert client.get("api/classes/XXXXXX/events").status_code == 404


def test_phones_get_only_the_settings_of_the_teachers_link(client):
    teacher = Teacher(client)
    link = f"https://elsewhere.example/?noise=0.1&present=true&lang=zh&key={teacher.key}#{teacher.key}"
    assert teacher.do("show", link=link)["link"] == "?v=1&noise=0.1"
    assert teacher.do("show", link="theory?voters=7&theme=dark")["link"] == "theory?v=1&voters=7"
    assert teacher.do("show", link="?n=90&homework=true&tasks=jury&task=1")["link"] == "?v=1&n=90"
    assert [teacher.send("show", link=bad).status_code for bad in ("?noise=9", "?data=draft-a")] == [422] * 2


def test_a_code_may_be_typed_carelessly(client):
    code = Teacher(client).code
    assert client.get(f"api/classes/{code[:3].lower()} - {code[3:]}").status_code == 200


def test_an_ended_class_releases_its_phones_and_keeps_its_tallies(client):
    teacher = Teacher(client, PREDICT)
    phone, poll = Phone(teacher), teacher.public_state()["poll"]
    phone.answer(poll, 1)
    with listening(teacher) as events:
        teacher.do("end")
        assert list(events)[-1]["ended"]
    assert phone.answer(poll, 2).status_code == teacher.send("show", link="").status_code == 409
    assert tallies(teacher)[0]["count"] == "1"


def test_two_workers_and_a_crash_lose_nothing(tmp_path):
    fresh = httpx.Limits(max_keepalive_connections=0)  # so that either worker may take each request
    with (
        running("--workers", "2", folder=tmp_path) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False, limits=fresh) as client,
    ):
        teacher = Teacher(client)
        with ExitStack() as streams, ThreadPoolExecutor(8) as pool:
            phones = list(pool.map(Phone, [teacher] * 40))
            projector = streams.enter_context(listening(teacher, with_key=True))
            screens = [streams.enter_context(listening(teacher)) for _ in range(8)]
            poll = teacher.do("show", link=PREDICT)["poll"]
            assert [first(events, lambda state: state["poll"])["poll"] for events in screens] == [poll] * 8
            list(pool.map(lambda phone: phone.answer(poll, 1 + phone.seat % 2).raise_for_status(), phones))
            assert first(projector, lambda state: state["answered"] == 40)["joined"] == 40
            server.kill()
        assert sorted(phone.seat for phone in phones) == list(range(1, 41))

        server.command = server.command[:-2]
        server.start()
        assert teacher.do("reveal", poll=1)["poll"]["counts"][:2] == [20, 20]
        with listening(teacher) as events:
            next(events)
            server.process.send_signal(signal.SIGINT)
            assert list(events) == []  # a stream that was cut off would raise

    with closing(sqlite3.connect(tmp_path / "datasets.sqlite3")) as database:
        stored = "\n".join(database.iterdump())
    assert [secret for secret in ("127.0.0.1", teacher.key, phones[0].token) if secret in stored] == []
