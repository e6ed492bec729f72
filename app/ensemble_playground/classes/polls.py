"""Whatever a class is asked. Each seat has one answer to a poll, and may change it until it is revealed."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel
from typing_extensions import TypedDict

from ..core.fields import spelled
from ..core.messages import Refusal
from ..settings import Settings

Kind = Literal["prediction", "challenge", "question", "trees"]
LONGEST_WORDS = 80  # of an option, or of a typed answer
MOST_SHOWN = 12  # different typed answers
MET = "met"


class PollState(TypedDict):
    number: int
    kind: Kind
    lesson: str
    link: str
    text: str
    options: list[str]  # a question's own or, once it is revealed, the commonest that were typed
    typed: bool  # a question that has no options of its own
    same_sample: bool
    revealed: bool
    counts: list[int] | None  # for each option, once revealed
    right: int | None  # counted from 1, once the class may know it


class Poll(BaseModel):
    """As the store holds it."""

    kind: Kind
    lesson: str = ""
    link: str = ""  # the screen that it is about
    text: str = ""
    options: list[str] = []  # none for a lesson's, whose words depend on the language
    choices: int = 0  # how many options; a question with none takes typed answers
    right: int | None = None
    same_sample: bool = False

    def checked(self, answer: str) -> str:
        """An answer as it is stored."""
        if self.kind == "trees":
            return spelled(Settings().changed(cuts=answer).cuts)
        if self.kind == "challenge":
            usable = answer == MET
        elif self.choices:
            usable = answer in map(str, range(1, self.choices + 1))
        else:
            answer = " ".join(answer.split())
            usable = 0 < len(answer) <= LONGEST_WORDS
        if not usable:
            reason = "option" if self.choices else self.kind
            raise Refusal.of("answer", f"classes.bad_{reason}", most=self.choices or LONGEST_WORDS)
        return answer

    def tally(self, answers: Sequence[str]) -> list[tuple[str, int]]:
        """Options in their order, or typed answers from the commonest down, whatever their case."""
        if self.choices:
            given = Counter(answers)
            return [(str(option), given[str(option)]) for option in range(1, self.choices + 1)]
        if self.kind != "question":
            return []
        spellings: dict[str, Counter[str]] = {}
        for answer in answers:
            spellings.setdefault(unicodedata.normalize("NFKC", answer).casefold(), Counter())[answer] += 1
        totals = Counter({each.most_common(1)[0][0]: each.total() for each in spellings.values()})
        return totals.most_common()

    def state(self, number: int, answers: Sequence[str] | None, *, tells_right: bool) -> PollState:
        """`answers` is None until the poll is revealed."""
        tally = None if answers is None else self.tally(answers)[:MOST_SHOWN]
        return {
            "number": number,
            "kind": self.kind,
            "lesson": self.lesson,
            "link": self.link,
            "text": self.text,
            "options": self.options if self.choices else [words for words, _ in tally or ()],
            "typed": self.kind == "question" and not self.choices,
            "same_sample": self.same_sample,
            "revealed": tally is not None,
            "counts": None if tally is None else [count for _, count in tally],
            "right": self.right if tally is not None and tells_right else None,
        }
