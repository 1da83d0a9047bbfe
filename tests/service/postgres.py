"""A real PostgreSQL for the tests, in a temporary folder and on loopback only."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.service.serving import eventually


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def postgres_programs():
    """The folder of initdb and postgres. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


@contextmanager
def running_postgres(programs):
    """Yields the server's URL, without a database name."""
    # PostgreSQL refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="pairwright-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def start(program, *arguments):
            command = [programs / program, "-D", Path(folder, "data"), *arguments]
            return subprocess.Popen(command, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        options = ["-U", "pairwright", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        assert start("initdb", *options).wait() == 0
        port = str(free_port())
        # Not through pg_ctl, which would leave it running after a test run that is killed.
        options = ["-h", "127.0.0.1", "-p", port, "-k", "", "-F", "-c", "log_min_messages=panic"]
        with start("postgres", *options) as server:
            try:
                is_ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", port]
                eventually(lambda: subprocess.call(is_ready) == 0)
                yield f"postgresql://pairwright@127.0.0.1:{port}"
            finally:
                server.send_signal(signal.SIGQUIT)
