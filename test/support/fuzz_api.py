"""Sends Schemathesis's requests to a local Assay, and prints what came of them as JSON.

Its input is JSON too: the OpenAPI `document`, the `origin`, and for each operation to try, its `token` and real `ids`.
"""

import json
import sys
from collections import Counter

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode

job = json.load(sys.stdin)
schema = schemathesis.openapi.from_dict(job["document"])
session = requests.Session()
session.trust_env = False


def attempt(operation, token, ids, mode, examples, outcome):
    @seed(job["seed"])
    @settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode))
    def send(case):
        # Made-up ids would stop nearly every request at a 404.
        for part in (case.path_parameters, case.query, case.body):
            if isinstance(part, dict):
                part.update({name: ids[name] for name in part.keys() & ids.keys()})
        request = case.as_transport_kwargs(base_url=job["origin"], headers={"Authorization": f"Bearer {token}"})
        response = session.request(**request, allow_redirects=False, timeout=60)
        outcome["statuses"][response.status_code] += 1
        if response.status_code >= 500:
            outcome["failures"].append(f"{response.request.path_url[:300]} {str(case.body)[:600]} {response.text}")

    try:
        send()
    except Exception as error:
        outcome["errors"].append(f"{mode.value} {type(error).__name__}: {str(error)[:300]}")


for wanted in job["operations"]:
    operation = schema[wanted["path"]][wanted["method"]]
    outcome = {"route": operation.label, "statuses": Counter(), "failures": [], "errors": []}
    for mode, examples in wanted["examples"].items():
        attempt(operation, wanted["token"], wanted["ids"], GenerationMode(mode), examples, outcome)
    print(json.dumps(outcome), flush=True)
