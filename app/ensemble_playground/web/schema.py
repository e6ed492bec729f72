"""The OpenAPI description of queries, bodies and refusals, derived from the models."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from ..core.arrays import Json
from ..core.fields import Described
from ..data.table import Table

COMPONENTS = "#/components/schemas/"
_answer_types: list[Any] = [Table]

REFUSAL = {
    "type": "object",
    "required": ["detail"],
    "properties": {
        "detail": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {"setting": {"type": "string"}, "message": {"type": "string"}},
            },
        }
    },
}
REFUSALS = {
    "403": "The request came from another site's page, or has the wrong key",
    "404": "There is no class with that code",
    "409": "The class or the poll takes no more",
    "413": "The body is too large",
    "422": "A setting or the data cannot be used",
    "503": "The server is busy; try again after Retry-After seconds",
    "507": "The dataset store is full or cannot be used",
}
TABLE_BODY = {
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Table"}}},
    "required": True,
}
FILE_BODY = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    "required": True,
}


def answered(media_type: str, answer_type: Any = None) -> dict[int | str, Json]:
    """A route's good answer. Its type's schema is built only if someone asks for the description."""
    if not answer_type:
        return {200: {"content": {media_type: {}}}}
    _answer_types.append(answer_type)
    return {200: {"content": {media_type: {"schema": {"$ref": COMPONENTS + answer_type.__name__}}}}}


def component_schemas() -> Json:
    schema = TypeAdapter(tuple[*_answer_types]).json_schema(ref_template=COMPONENTS + "{model}")  # type: ignore[valid-type]
    found: Json = schema["$defs"]
    return found


def _value_schema(control: Json) -> Json:
    match control["kind"]:
        case "whole" | "number" | "version" as kind:
            return {
                "type": "number" if kind == "number" else "integer",
                "minimum": control["low"],
                "maximum": control["high"],
            }
        case "choice":
            return {"type": "string", "enum": control["choices"]}
    return {"type": "boolean" if control["kind"] == "flag" else "string"}


@cache
def _parameters(model: type[Described]) -> list[Json]:
    return [
        {
            "name": name,
            "in": "query",
            "schema": _value_schema(control),
            "description": model.accepts(name).text(),
        }
        for name, control in model.controls().items()
    ]


def operation(model: type[Described] | None = None, body: Json | None = None) -> Json:
    responses = {
        status: {"description": meaning, "content": {"application/json": {"schema": REFUSAL}}}
        for status, meaning in REFUSALS.items()
    }
    described: Json = {"parameters": _parameters(model) if model else [], "responses": responses}
    return described | ({"requestBody": body} if body else {})
