"""Generated requests, valid and not, against every route in the OpenAPI description."""

import json

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from ensemble_playground.server.application import create_app

OPERATIONS = [
    found.ok() for found in schemathesis.openapi.from_dict(create_app().openapi()).get_all_operations()
]
# Sizes are capped to keep this quick; the costly corners have tests of their own.
SMALL = {"n": 60, "trees": 4, "runs": 2, "resolution": 24}


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
@settings(max_examples=6, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_request_breaks_the_server(server, operation, data):
    case = data.draw(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    query = case.query if isinstance(case.query, dict) else {}
    dear = {name: most for name, most in SMALL.items() if isinstance(query.get(name, most), int)}
    case.query = query | {name: min(query.get(name, most), most) for name, most in dear.items()}
    if "/publish/" in operation.path:
        case.query["slider"] = "none"
    response = case.call(base_url=server.url, timeout=60)
    assert response.status_code < 500
    if "json" in response.headers.get("content-type", [""])[0]:
        for line in response.content.splitlines():
            json.loads(line, parse_constant=refuse)
