"""Text for users: a key and its values, put into words once the language is known."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent.parent / "locales"
LANGUAGES = ("en", "zh")


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def texts_in(file: Path) -> dict[str, str]:
    return dict(_flattened(tomllib.loads(file.read_text("utf-8"))))


@cache
def catalogue(language: str) -> dict[str, str]:
    """Every text of one language, by dotted key."""
    files = sorted((LOCALES / language).glob("*.toml"))
    return dict(item for file in files for item in texts_in(file).items())


class Message:
    """A catalogue key, with values for its `{placeholders}`. Values may be messages too."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        """In an answer, it has become its text."""
        return {"type": "str"}

    def text(self, language: str = "en") -> str:
        return catalogue(language)[self.key].format_map(translated(self.values, language))


_NESTED = {Message, dict, list}


def joined(key: str, parts: Sequence[Message]) -> Message:
    """One message from several, by a text that has `{first}` and `{second}`."""
    return reduce(lambda first, second: Message(key, first=first, second=second), parts)


def translated(value: Any, language: str) -> Any:
    """A copy of a JSON-like value with each message replaced by its text."""
    kind = type(value)
    if kind is dict:
        return {
            key: translated(item, language) if type(item) in _NESTED else item for key, item in value.items()
        }
    if kind is list:
        return [translated(item, language) if type(item) in _NESTED else item for item in value]
    return value.text(language) if kind is Message else value


@dataclass(frozen=True)
class Problem:
    """What is wrong with one setting or input."""

    setting: str
    message: Message


class Refusal(ValueError):
    """Input that cannot be used, with the reasons."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def of(cls, setting: str, key: str, /, **values: object) -> "Refusal":
        return cls(Problem(setting, Message(key, **values)))

    @property
    def reason(self) -> Message:
        """The first, where there is room for only one."""
        return self.problems[0].message

    def details(self, language: str) -> list[dict[str, str]]:
        return [{"setting": p.setting, "message": p.message.text(language)} for p in self.problems]

    def __str__(self) -> str:
        return "\n".join(problem.message.text() for problem in self.problems)
