"""Functions for worker processes, which import them from here by name."""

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
    """As the milp back end does while CBC runs. Leaves both process ids in the file."""
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    Path(note).write_text(f"{os.getpid()} {child.pid}", encoding="ascii")
    child.wait()


def run_task(task, data, options):
    """The real one, except that a document's name can ask for trouble."""
    from pairwright.service.tasks import run_task

    name = json.loads(data).get("name", "")
    if name == "crash" or (name.startswith("needs ") and not Path(name[6:]).exists()):
        crash()
    if name == "hang":
        time.sleep(60)
    if name == "bug":
        raise ZeroDivisionError
    return run_task(task, data, options)
