"""Generated requests, valid and not, against every route in the OpenAPI description."""

import json

import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error

schema = schemathesis.pytest.from_fixture("described")
# Sizes are capped to keep this quick; the costly corners have tests of their own.
SMALL = {"n": 60, "trees": 4, "runs": 2, "resolution": 24}


@pytest.fixture(scope="module")
def described(server):
    return schemathesis.openapi.from_url(f"{server.url}openapi.json")


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


@schema.parametrize()
@settings(max_examples=4, suppress_health_check=list(HealthCheck))
def test_no_request_breaks_the_server(case):
    for name, most in SMALL.items():
        given = (case.query or {}).get(name)
        if case.query is not None and (given is None or (isinstance(given, int) and given > most)):
            case.query[name] = most
    response = case.call_and_validate(checks=[not_a_server_error], timeout=60)
    if "json" in response.headers.get("content-type", [""])[0]:
        for line in response.text.splitlines():
            json.loads(line, parse_constant=refuse)
