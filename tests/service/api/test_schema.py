"""Schemathesis sends valid and invalid requests to every operation in the OpenAPI schema.

The run is short and seeded. For a longer one, put its options in PAIRWRIGHT_FUZZ.
"""

import os
import subprocess
import sys
from pathlib import Path

from pairwright.service.api.answers import EXAMPLE
from tests.service.serving import finished, submit

# Not `positive_data_acceptance`: most documents that fit the schema tell an impossible history.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# Random ids would meet nothing but 404s. Deleting has an event and a job of its own.
CONFIG = """
[parameters]
"path.id" = "{job}"
"path.event" = "{event}"
"path.section" = "{section}"
"path.round" = 1
"path.table" = 1
"header.if-match" = "*"

[[operations]]
include-method = "DELETE"
parameters = {{ "path.id" = "{spare_job}", "path.event" = "{spare_event}" }}
"""


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(start, tmp_path):
    server = start("serve", "--port", "0", workers=1, solvers=2, log_level="error")
    client = server.client()
    job, spare_job = (finished(client, submit(client, [EXAMPLE, {}])) for _ in range(2))
    event, spare_event = (client.post("/v1/events", json=EXAMPLE).json() for _ in range(2))
    config = CONFIG.format(
        job=job["id"],
        event=event["id"],
        section=event["sections"][0]["id"],
        spare_job=spare_job["id"],
        spare_event=spare_event["id"],
    )
    (tmp_path / "schemathesis.toml").write_text(config, encoding="utf-8")
    options = os.environ.get("PAIRWRIGHT_FUZZ", "--phases examples,fuzzing -n 4 --seed 1")
    command = [Path(sys.executable).with_name("schemathesis"), "run", "--checks", CHECKS]
    command += ["--no-shrink", "--suppress-health-check", "all", "--request-timeout", "300"]
    command += [*options.split(), f"{client.base_url}/openapi.json"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    log = server.log.read_text(encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr + log
    assert '"level": "error"' not in log
