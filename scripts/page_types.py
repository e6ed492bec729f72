"""Writes the page's types from the OpenAPI description. A test fails when they are out of date."""

import json
from pathlib import Path

from ensemble_playground.server.application import create_app

FILE = Path(__file__).parent.parent / "static/js/shared/api.d.ts"
HEADER = """// Written by scripts/page_types.py from the server's typed results.

/** A packed array, once `unpack.js` has decoded it. */
export type Packed = { values: Uint8Array | Float32Array; shape: number[]; range?: number[] };
"""


def key(name):
    return name if name.isidentifier() else json.dumps(name)


def written(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "anyOf" in schema:
        return " | ".join(map(written, schema["anyOf"]))
    match schema.get("type"):
        case "array":
            return f"Array<{written(schema.get('items') or schema['prefixItems'][0])}>"
        case "object" if "properties" in schema:
            required = schema.get("required", ())
            fields = (
                f"  {key(name)}{'' if name in required else '?'}: {written(field)};\n"
                for name, field in schema["properties"].items()
            )
            return f"{{\n{''.join(fields)}}}"
        case "object":
            return f"Record<string, {written(schema['additionalProperties'])}>"
        case kind:
            return "number" if kind == "integer" else kind


def answers(description):
    """The type of each route's answer, or of each of its frames."""
    found = {
        path.removeprefix("/api/"): content["schema"]
        for path, methods in description["paths"].items()
        for content in methods.get("get", {}).get("responses", {}).get("200", {}).get("content", {}).values()
        if "$ref" in content.get("schema", {}) and "{" not in path
    }
    return {"type": "object", "properties": found, "required": found}


def page_types():
    description = create_app().openapi()
    schemas = description["components"]["schemas"]
    names = sorted(schemas.keys() - {"Packed", "HTTPValidationError", "ValidationError"})
    types = {name: written(schemas[name]) for name in names} | {"Answers": written(answers(description))}
    return HEADER + "".join(f"\nexport type {name} = {text};\n" for name, text in types.items())


if __name__ == "__main__":
    FILE.write_text(page_types(), "utf-8", newline="\n")
