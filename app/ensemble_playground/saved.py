"""An experiment in one file: its link and, for a user's own data, the table."""

from typing import Literal

from pydantic import BaseModel, ValidationError

from .core.messages import Refusal
from .data.table import Table
from .experiment import Experiment
from .settings import Settings


class Saved(BaseModel):
    format: Literal["ensemble-playground"]
    version: Literal[1]
    link: str
    table: Table | None


def save_experiment(experiment: Experiment) -> str:
    own = experiment.table if experiment.given or experiment.settings.data else None
    link = experiment.settings.changed(data="", lang=None).link
    return Saved(format="ensemble-playground", version=1, link=link, table=own).model_dump_json()


def open_experiment(content: bytes) -> Experiment:
    try:
        saved = Saved.model_validate_json(content)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"][:2]))[:80]
        raise Refusal.of(
            "file", "refusal.newer_file" if place == "version" else "refusal.not_saved"
        ) from None
    return Experiment(Settings.from_link(saved.link), saved.table)
