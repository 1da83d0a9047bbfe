"""The examples of docs/http.md, run against a real server."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

from tests.service.serving import finished

ROOT = Path(__file__).parents[3]


def test_the_curl_and_python_examples_work(start, tmp_path, monkeypatch, capsys):
    server = start("serve", "--port", "0", workers=1, solvers=1)
    address = server.said(r"(http://\S+) ")[1]
    manual = (ROOT / "docs" / "http.md").read_text(encoding="utf-8")
    manual = manual.replace("http://127.0.0.1:8000", address)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    for line in re.findall(r"^curl .*", manual, re.MULTILINE):
        subprocess.run([*shlex.split(line), "--fail"], check=True, capture_output=True)
    assert (tmp_path / "round.pdf").read_bytes().startswith(b"%PDF")
    client = server.client()
    listed = client.get("/v1/jobs").json()["jobs"]
    jobs = [finished(client, f"/v1/jobs/{job['id']}") for job in listed]
    assert [job["failed"] for job in jobs] == [0, 0]

    [program] = re.findall(r"```py\n(.*?)```", manual, re.DOTALL)
    exec(program, {})
    said = sorted(line.partition(":")[0] for line in capsys.readouterr().out.splitlines())
    assert said == ["0 paired", "1 failed"]
