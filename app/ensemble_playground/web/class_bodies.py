"""What teachers and phones send. Keys and tokens travel in bodies, which no proxy logs."""

from typing import Annotated, Self, TypeVar

from fastapi import Request
from pydantic import BaseModel, Field, StringConstraints, ValidationError, model_validator

from ..classes.polls import LONGEST_WORDS
from ..core.messages import Message, Problem, Refusal
from ..settings import LONGEST_LINK
from .guards import own_body

LONGEST_BODY = 40_000
LONGEST_QUESTION, MOST_OPTIONS, LONGEST_ANSWER = 300, 8, 1000

Link = Annotated[str, Field(max_length=LONGEST_LINK)]
PollNumber = Annotated[int, Field(ge=1, le=1_000_000)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Start(BaseModel):
    link: Link = ""


class Led(BaseModel):
    key: str = ""  # none is as wrong as any other


class Show(Led):
    link: Link


class Free(Led):
    free: bool


class Question(Led):
    text: Annotated[Words, Field(max_length=LONGEST_QUESTION)]
    options: Annotated[
        list[Annotated[Words, Field(max_length=LONGEST_WORDS)]], Field(max_length=MOST_OPTIONS)
    ] = []
    right: int | None = None

    @model_validator(mode="after")
    def _is_a_choice(self) -> Self:
        if len(self.options) == 1 or self.right not in (None, *range(1, len(self.options) + 1)):
            raise ValueError("give no options or several, and count the right one from 1")
        return self


class Round(Show):
    same_sample: bool = False


class OnPoll(Led):
    poll: PollNumber


class Seated(BaseModel):
    token: Annotated[str, Field(min_length=16, max_length=100)]


class Answer(Seated):
    poll: PollNumber
    answer: Annotated[str, Field(max_length=LONGEST_ANSWER, coerce_numbers_to_str=True)]


Body = TypeVar("Body", bound=BaseModel)


async def body_of(request: Request, model: type[Body]) -> Body:
    if len(content := await own_body(request)) > LONGEST_BODY:
        raise Refusal.of("body", "classes.long_body", most=f"{LONGEST_BODY:,}")
    try:
        return model.model_validate_json(content or b"{}")
    except ValidationError as error:
        faults = {str(next(iter(fault["loc"]), "body")): fault["msg"] for fault in error.errors()}
        raise Refusal(
            *(
                Problem(name, Message("classes.bad_body", name=name, reason=why))
                for name, why in faults.items()
            )
        ) from None
