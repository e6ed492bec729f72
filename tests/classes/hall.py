"""A teacher and phones, as clients of a real server."""

import json
import secrets
from contextlib import contextmanager


class Teacher:
    def __init__(self, client, link=""):
        started = client.post("api/classes", json={"link": link}).raise_for_status().json()
        self.client, self.code, self.key = client, started["code"], started["key"]
        self.address = f"api/classes/{self.code}"

    def send(self, command, **values):
        return self.client.post(f"{self.address}/{command}", json={"key": self.key, **values})

    def do(self, command, **values):
        return self.send(command, **values).raise_for_status().json()

    def public_state(self):
        return self.client.get(self.address).raise_for_status().json()


class Phone:
    def __init__(self, teacher):
        self.client, self.address, self.token = teacher.client, teacher.address, secrets.token_hex(16)
        self.seat = self.join()["seat"]

    def join(self):
        return self.client.post(f"{self.address}/join", json={"token": self.token}).raise_for_status().json()

    def answer(self, poll, answer):
        body = {"token": self.token, "poll": poll["number"], "answer": answer}
        return self.client.post(f"{self.address}/answer", json=body)


@contextmanager
def listening(teacher, with_key=False):
    request = {"method": "POST", "json": {"key": teacher.key}} if with_key else {"method": "GET"}
    with teacher.client.stream(url=f"{teacher.address}/events", **request) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


def first(events, condition):
    return next(state for state in events if condition(state))
