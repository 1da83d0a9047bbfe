"""A real nginx with TLS and a real PgBouncer for the tests, on loopback only."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.service.postgres import free_port
from tests.service.serving import eventually

# nginx connects from here, so that it stands for a load balancer on another machine.
BALANCER = "127.0.0.9"
FORWARDING = """
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    proxy_set_header X-Forwarded-Proto $scheme;
"""
_NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off; client_body_temp_path t; proxy_temp_path t;
  fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location / {{ proxy_pass {upstream}; proxy_bind {balancer}; {lines} }}
  }}
}}
"""
_PGBOUNCER = """
[databases]
tests = host=127.0.0.1 port={upstream} user=pairwright
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
server_round_robin = 1
"""


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or pytest.skip(f"needs {name}: run .ci/service-tools")


@contextmanager
def _listening(command, port, **options):
    def answers():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(command, **options) as process:
        try:
            eventually(answers)
            yield
        finally:
            process.kill()


@contextmanager
def nginx(folder, upstream, lines=FORWARDING):
    """Yields its address. Its certificate is `cert.pem` in the folder."""
    port = free_port()
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
    make += " -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([program("openssl"), *make.split()], cwd=folder, check=True, capture_output=True)
    text = _NGINX.format(port=port, upstream=upstream, balancer=BALANCER, lines=lines)
    (folder / "nginx.conf").write_text(text, encoding="utf-8")
    with _listening([program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"], port):
        yield f"https://127.0.0.1:{port}"


@contextmanager
def pgbouncer(postgres, mode):
    """Yields the URL of the database `tests` through it."""
    port, user = free_port(), "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="pairwright-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        file = Path(folder, "pgbouncer.ini")
        text = _PGBOUNCER.format(upstream=postgres.rpartition(":")[2], port=port, mode=mode)
        file.write_text(text, encoding="utf-8")
        with _listening([program("pgbouncer"), "-q", file], port, user=user):
            yield f"postgresql://pairwright@127.0.0.1:{port}/tests"
