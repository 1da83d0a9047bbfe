"""Functions for worker processes, which import them from here by name.

Run as a module, it is the `pairwright` command with jobs that go through `run_task` below.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from pairwright.model.errors import UnknownPlayer


def crash():
    os._exit(9)


def refuse():
    raise UnknownPlayer(field="players[0]", id="zed")


def hang_with_a_child(note):
    """Starts a process of its own. Leaves both process ids in the file."""
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    Path(note).write_text(f"{os.getpid()} {child.pid}", encoding="ascii")
    child.wait()


def hang_without(file):
    if not file.exists():
        time.sleep(600)


def run_task(task, data, options):
    """The real one, except that a document's name can ask for trouble."""
    from pairwright.service.tasks import run_task

    name = json.loads(data).get("name", "")
    if name == "crash" or (name.startswith("needs ") and not Path(name[6:]).exists()):
        crash()
    if name == "hang":
        time.sleep(600)
    if name == "bug":
        raise ZeroDivisionError
    return run_task(task, data, options)


if __name__ == "__main__":
    from pairwright.service.cli.app import main
    from pairwright.service.jobs import chunk

    chunk.run_task = run_task
    main()
