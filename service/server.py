"""Runs the app on a port until it is told to stop."""

import signal
import socket
import sys
from types import FrameType

import uvicorn

from pairwright.model.notices import Refusal
from pairwright.service.app import create_app
from pairwright.service.logs import log_to_stderr
from pairwright.service.settings import Settings
from pairwright.service.store.keys import list_keys

_BACKLOG = 2048


class CannotListen(Refusal):
    code = "cannot-listen"
    message = "Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host."


class NoKeys(Refusal):
    code = "no-keys"
    message = (
        "Serving on {host} requires API keys, and {database} has none. Make one with "
        "`pairwright keys create NAME`, on the same database."
    )


def run_server(settings: Settings) -> None:
    log_to_stderr(settings)
    app = create_app(settings)
    store = app.state.store
    if settings.needs_keys and all(key.revoked_at for key in list_keys(store)):
        raise NoKeys(host=settings.host, database=str(store))

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            # Event streams watch this, or they would hold up the shutdown to its limit.
            app.state.is_closing = True
            super().handle_exit(sig, frame)

    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # The app reads them, by its own setting.
        backlog=_BACKLOG,
        timeout_graceful_shutdown=settings.shutdown_seconds,
    )
    # Uvicorn raises the signal again once it has shut down, which would spoil the exit code.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    with _listen(settings) as listener:
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        address = f"http://{host}:{listener.getsockname()[1]}"
        print(f"Pairwright is at {address} (API: {address}/docs, data: {store})", flush=True)
        # The second is for whoever asks while the first is on a hard solve.
        app.state.runner.start(2)
        Server(config).run([listener])


def _listen(settings: Settings) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            settings.host, settings.port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP
        )[0]
        # asyncio turns Nagle's delay off only for a socket that names its protocol.
        listener = socket.socket(family, kind, protocol)
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(_BACKLOG)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or "that is not a host's name"
        raise CannotListen(host=settings.host, port=settings.port, reason=reason) from None
    return listener
