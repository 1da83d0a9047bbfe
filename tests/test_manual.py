"""Runs the manual's examples, page by page, in a folder that holds a copy of `examples/`.

A `text` block shows lines that the examples above it really print, with `...` for any left out.
"""

import json
import re
import shlex
import shutil
import subprocess
import sysconfig
from functools import partial
from pathlib import Path

import pytest

from pairwright.exports.json_document import read
from pairwright.model.notices import TEMPLATES
from pairwright.model.standings.catalogue import CATALOGUE
from tests.service.serving import Command
from tests.service.terminal import EXAMPLES, pairwright

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
ADDRESS = re.compile(r"http://(127\.0\.0\.1|localhost):8000")
NEVER_ENDS = ("serve", "worker")


def examples_of(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [
        (language, code)
        for language, code in blocks
        if language in ("python", "text")
        or (language == "sh" and code.startswith(("pairwright", "curl")))
        or (language == "json" and code.startswith('{"format"'))
    ]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    command = Command(folder / "log", "serve", "--port", "0", database=str(folder / "manual.db"))
    yield command.said(r"(http://\S+) ")[1]
    command.process.kill()
    command.process.wait()


def run_shell(code):
    """Passes on what is printed, so that the test can read it."""
    if code.startswith("curl"):
        if not (shutil.which("bash") and shutil.which("curl")):
            pytest.skip("needs bash and curl")
        failing = 'curl() { command curl --no-progress-meter --fail-with-body "$@"; }\n'
        subprocess.run(["bash", "-ec", failing + code], check=True, timeout=120)
        return
    for line in filter(str.strip, code.replace("\\\n", " ").splitlines()):
        program, *arguments = words = shlex.split(line, comments=True)
        if program != "pairwright":
            subprocess.run([installed(program), *arguments], check=True, timeout=120)
        elif arguments[0] not in NEVER_ENDS:
            ran = pairwright(*arguments)
            print(ran.err, ran.out, sep="\n")
            assert ran.code == (1 if "# exit 1" in line else 0), (words, ran.err)


def lines_of(text):
    """Without their padding and rules, whose widths depend on the rows that are left out."""
    lines = text.replace("\N{BYTE ORDER MARK}", "").splitlines()
    return {" ".join(line.split()) for line in lines if line.strip(" .-")}


def forget_beyond(registry, known):
    for name in registry.keys() - known:
        del registry[name]


def installed(program):
    return shutil.which(program, path=sysconfig.get_path("scripts")) or program


@pytest.mark.parametrize("page", [p for p in PAGES if examples_of(p)], ids=lambda page: page.name)
def test_the_examples_run(page, request, tmp_path, monkeypatch, capfd):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    request.addfinalizer(partial(forget_beyond, CATALOGUE, set(CATALOGUE)))
    for code in ("title-places", "counts-places"):
        request.addfinalizer(partial(TEMPLATES.pop, code, None))
    names = {}
    for language, code in examples_of(page):
        if ADDRESS.search(code):
            code = ADDRESS.sub(request.getfixturevalue("server"), code)
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "text":
            assert lines_of(code) - lines_of("\n".join(capfd.readouterr())) == set()
        elif language == "json":
            assert len(read(code.encode()).tournament.players) == len(json.loads(code)["players"])
        else:
            run_shell(code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
