"""The commands that run the service: `serve`, `worker`, `keys` and `webhooks`."""

import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from pairwright.service.settings import Settings
    from pairwright.service.store.database import Store

Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="A SQLite file, or postgresql://USER@HOST/NAME.",
        show_default="pairwright.db",
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(min=0, help="Sections of jobs to work on at once.", show_default="all cores"),
]

keys = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)
webhooks = typer.Typer(help="Say where each key's webhooks go.", no_args_is_help=True)
KeyName = Annotated[str, typer.Argument(help="A key's name or id. Without keys, it is local.")]


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 takes any free one.", show_default="8000"),
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(help="Any address but loopback requires API keys.", show_default="127.0.0.1"),
    ] = None,
    database: Database = None,
    workers: Workers = None,
    demo: Annotated[
        bool,
        typer.Option("--demo", help="Open on made-up events. Without --database, nothing is kept."),
    ] = False,
) -> None:
    """Run the HTTP API and the console, with workers for jobs."""
    options = {"port": port, "host": host, "workers": workers}
    with _demo(database, _settings(**options)) if demo else nullcontext(database) as database:
        settings = _settings(database=database, **options)
        with _loading():
            from pairwright.service.server import run_server

        run_server(settings)


@contextmanager
def _demo(named: str | None, settings: "Settings") -> Iterator[str]:
    """The database with the made-up events: the one that is named, else one to throw away."""
    from tempfile import TemporaryDirectory

    from pairwright.service.console.demo import add_demo
    from pairwright.service.store.keys import LOCAL_OWNER, create_key

    with TemporaryDirectory(prefix="pairwright-demo-", ignore_cleanup_errors=True) as folder:
        database = named or f"{folder}/demo.db"
        with _store(database) as store:
            add_demo(store)
            if settings.needs_keys and not named:
                typer.echo(f"Sign in to the demo with the key {create_key(store, LOCAL_OWNER)}")
        yield database


def worker(database: Database = None, workers: Workers = None) -> None:
    """Work on the jobs in a database, beside any number of servers and other workers."""
    settings = _settings(database=database, workers=workers)
    if not settings.workers:
        raise typer.BadParameter("a worker needs at least 1.", param_hint="--workers")
    with _loading():
        from pairwright.service.jobs.worker import run_worker

    run_worker(settings)


@keys.command("create")
def create_key(
    name: Annotated[str, typer.Argument(help="Whose key it is.")],
    same_owner: Annotated[
        bool, typer.Option("--same-owner", help="Share the jobs and events of this name's keys.")
    ] = False,
    database: Database = None,
) -> None:
    """Print a new key. Only its hash is stored, so it cannot be shown again."""
    from pairwright.service.store.keys import create_key

    with _store(database) as store:
        typer.echo(create_key(store, name, same_owner=same_owner))


@keys.command("list")
def list_keys(database: Database = None) -> None:
    """List the keys: id, day of creation, state and name."""
    from pairwright.service.store.keys import list_keys

    with _store(database) as store:
        for key in list_keys(store):
            state = "revoked" if key.revoked_at else "active"
            typer.echo(f"{key.id}  {key.created_at:%Y-%m-%d}  {state:7}  {key.name}")


@keys.command("revoke")
def revoke_key(
    key: Annotated[str, typer.Argument(help="A key's id, or a name for all keys that have it.")],
    database: Database = None,
) -> None:
    """Refuse a key from now on, on every server. Its jobs and events are kept."""
    from pairwright.service.store.keys import revoke_keys

    with _store(database) as store:
        typer.echo(f"Keys revoked: {revoke_keys(store, key)}", err=True)


@webhooks.command("set")
def set_webhook(
    key: KeyName,
    address: Annotated[str, typer.Argument(help="Such as https://club.example/hooks.")],
    new_secret: Annotated[
        bool, typer.Option("--new-secret", help="Sign with another secret from now on.")
    ] = False,
    database: Database = None,
) -> None:
    """Send a key's news to an address, and print the secret that signs it."""
    from pairwright.service.webhooks.outbox import set_webhook

    with _store(database) as store:
        typer.echo(set_webhook(store, key, address, new_secret=new_secret))


@webhooks.command("list")
def list_webhooks(database: Database = None) -> None:
    """List the keys that have an address."""
    from pairwright.service.webhooks.outbox import addresses

    with _store(database) as store:
        for name, address in addresses(store).items():
            typer.echo(f"{name}  {address}")


@webhooks.command("remove")
def remove_webhook(key: KeyName, database: Database = None) -> None:
    """Stop sending a key's news, and forget the messages that are kept for it."""
    from pairwright.service.webhooks.outbox import remove_webhook

    with _store(database) as store:
        remove_webhook(store, key)


@contextmanager
def _loading() -> Iterator[None]:
    """What is imported stays for good, so looking for garbage in it only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _settings(**options: Any) -> "Settings":
    from pairwright.service.settings import read_settings

    return read_settings(**{name: value for name, value in options.items() if value is not None})


@contextmanager
def _store(database: str | None) -> Iterator["Store"]:
    from pairwright.service.store.database import Store

    with closing(Store(_settings(database=database).database)) as store:
        yield store
