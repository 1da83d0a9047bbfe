"""Commands for entries before the event: rating lists, the sign-up sheet and sections' limits."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from pairwright.service.cli.new import Columns, Encoding
from pairwright.service.cli.serving import Database
from pairwright.service.cli.shared import DocumentFile, editing, file_bytes, load, tell, warn

if TYPE_CHECKING:
    from collections.abc import Callable

    from pairwright.service.registration.proposals import EntryPreview, Sections
    from pairwright.service.registration.rating_lists import RatingLists

commands = typer.Typer()
rating_list = typer.Typer(help="Load FIDE's or the EGD's list, and use it.", no_args_is_help=True)
commands.add_typer(rating_list, name="rating-list")


class Speed(StrEnum):
    standard = "standard"
    rapid = "rapid"
    blitz = "blitz"


Documents = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="Each section's document, or their folder.")
]
Apply = Annotated[bool, typer.Option("--apply", help="Make the changes. Default: only show them.")]
Owner = Annotated[
    str | None, typer.Option(help="On a server with keys: the name that the keys were made for.")
]
Typed = Annotated[str, typer.Argument(metavar="NAME", help="A name, its beginning, or an id.")]


@rating_list.command("load")
def load_list(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="As downloaded; - is stdin.")],
    speed: Annotated[Speed | None, typer.Option(help="Of a FIDE list with one rating.")] = None,
    database: Database = None,
    owner: Owner = None,
) -> None:
    """Load a list. It replaces the one of its kind."""
    from pairwright.service.files import not_accessible
    from pairwright.service.registration.rating_lists import LIST_TITLES

    try:
        source = io.BytesIO(sys.stdin.buffer.read()) if str(file) == "-" else file.open("rb")
    except OSError as error:
        raise not_accessible(file, error) from None
    with source, _lists(database, owner, create=True) as lists:
        loaded = cast("RatingLists", lists).load(source, file.name, _speed(speed))
    tell(f"{LIST_TITLES[loaded.kind]}: {loaded.players:,} players are loaded.")


@rating_list.command("show")
def show_lists(database: Database = None, owner: Owner = None) -> None:
    """Say which lists are loaded."""
    with _lists(database, owner) as lists:
        loaded = lists.loaded() if lists else []
    for one in loaded:
        _print(f"{one.kind:14}{one.players:>10,}  {one.loaded_at:%Y-%m-%d}  {one.file_name}")
    if not loaded:
        tell("No rating list is loaded.")


@rating_list.command("remove")
def remove_list(
    kind: Annotated[str, typer.Argument(help="As `show` names it.")],
    database: Database = None,
    owner: Owner = None,
) -> None:
    """Remove a list."""
    from pairwright.model.errors import UnknownChoice
    from pairwright.service.registration.rating_lists import LIST_TITLES

    if kind not in LIST_TITLES:
        raise UnknownChoice(field="kind", value=kind, option="list", choices=[*LIST_TITLES])
    with _loaded_lists(database, owner) as lists:
        lists.remove(kind)
    tell("The list is removed.")


@rating_list.command("find")
def find_players(
    name: Typed,
    go: Annotated[bool, typer.Option("--go", help="Look in the EGD's list.")] = False,
    speed: Annotated[Speed | None, typer.Option(help="Default: that of the list.")] = None,
    database: Database = None,
    owner: Owner = None,
) -> None:
    """Show the players whom a name or an id may mean."""
    from pairwright.model.games import GAMES

    with _loaded_lists(database, owner) as lists:
        game, usual = lists.usual_search()
        with lists.searching(GAMES["go"] if go else game, _speed(speed) or usual) as search:
            offers = search.offers(name, 20)
    for offer in offers:
        _print(f"{offer.name}  {offer.particulars}")
    if not offers:
        tell("The list has nobody of this name or id.")
        raise typer.Exit(1)


@rating_list.command("enter")
def enter_listed(
    file: DocumentFile, name: Typed, database: Database = None, owner: Owner = None
) -> None:
    """Enter a player as the list has them."""
    from pairwright.model.time_control import speed_of
    from pairwright.service.registration.list_updates import entry_from_list

    with _loaded_lists(database, owner) as lists, editing(file) as document:
        tournament = document.tournament
        with lists.searching(tournament.game_info, speed_of(tournament)) as search:
            edit = entry_from_list(search, tournament, name)
        document.apply(edit)
    tell(f"{edit.player.name} is entered, with the id {edit.player.id}.")


@rating_list.command("update")
def update_from_list(
    files: Documents, apply: Apply = False, database: Database = None, owner: Owner = None
) -> None:
    """Bring ratings, titles, federations, birth years and K up to date."""
    from pairwright.service.registration.list_updates import list_update

    with _loaded_lists(database, owner) as lists:
        _previewed(files, lambda sections: list_update(lists, sections), apply)


@commands.command("import-entries")
def import_entries(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="The sign-ups, as CSV or XLSX.")],
    files: Documents,
    apply: Apply = False,
    remove_gone: Annotated[
        bool, typer.Option("--remove-gone", help="Take out those who are not on the sheet.")
    ] = False,
    column: Columns = None,
    encoding: Encoding = None,
    database: Database = None,
    owner: Owner = None,
) -> None:
    """Read the sign-up sheet again, and show who is new, changed or gone."""
    from pairwright.exports.spreadsheets import entries
    from pairwright.service.registration.list_updates import confirmed_fields
    from pairwright.service.registration.sign_ups import game_of, sign_up_changes

    data, columns = file_bytes(sheet), entries.column_choices(column or ())

    def changes(sections: "Sections") -> "EntryPreview":
        rows = entries.read_sections(
            data, encoding=encoding, game=game_of(sections), columns=columns
        )
        with _lists(database, owner) as lists:
            return sign_up_changes(
                sections, rows, confirmed_fields(lists, sections) if lists else {}
            )

    _previewed(files, changes, apply, also=["gone"] * remove_gone)


@commands.command("check-entries")
def check_entries(files: Documents) -> None:
    """Name anyone outside a section's limits, or in two sections that play at once."""
    from pairwright.model.entry_limits import entry_flags

    sections = [(file, load(file).tournament) for file in _documents(files)]
    flags = entry_flags([t if t.name else t.replace(name=file.stem) for file, t in sections])
    for flag in flags:
        _print(flag.message)
    if flags:
        raise typer.Exit(1)
    tell("Everyone is within their section's limits, and nobody is in two sections.")


def _documents(paths: list[Path]) -> list[Path]:
    """Each once, and sorted: commands that take locks in one order never wait for each other."""
    from pairwright.service.cli.folder import NoDocuments, files_in
    from pairwright.service.files import printable

    if empty := [path for path in paths if not files_in(path)]:
        raise NoDocuments(path=printable(empty[0]))
    files = {file.resolve(): file for path in paths for file in files_in(path)}
    return [files[resolved] for resolved in sorted(files)]


def _previewed(
    files: list[Path],
    propose: "Callable[[Sections], EntryPreview]",
    apply: bool,
    also: list[str] | None = None,
) -> None:
    """Show the proposals. With `apply`, carry out those that were asked for."""
    from pairwright.service.registration.proposals import KIND_WORDS, edits_of

    paths = _documents(files)
    with ExitStack() as stack:
        documents = {str(path): stack.enter_context(editing(path)) for path in paths if apply}
        sections = {str(p): (documents.get(str(p)) or load(p)).tournament for p in paths}
        preview = propose(sections)
        chosen = preview.chosen(also=also or ())
        for section, edits in edits_of(chosen if apply else []).items():
            for edit in edits:
                documents[section].apply(edit)
    warn(preview.warnings)
    for proposal in preview.proposals:
        path = proposal.section
        where = f" ({sections[path].name or path})" if path and paths[1:] else ""
        _print(f"{KIND_WORDS[proposal.kind]}: {proposal.name}{where}")
        lines = [change.worded() for change in proposal.changes]
        lines += [proposal.reason.message] if proposal.reason else []
        for line in lines + [f"{other.name}  {other.particulars}" for other in proposal.namesakes]:
            _print(f"    {line}")
    done = "Changes made" if apply else "Changes to make with --apply"
    tell(f"{done}: {len(chosen)}. Players unchanged: {preview.unchanged}.")
    if not also and any(proposal.kind == "gone" for proposal in preview.proposals):
        tell("Those who are not on the sheet stay, unless you add --remove-gone.")


@contextmanager
def _lists(
    database: str | None, owner: str | None, *, create: bool = False
) -> Iterator["RatingLists | None"]:
    """None where there is no database, for only loading a list is a reason to make one."""
    from pairwright.service.registration.rating_lists import RatingLists
    from pairwright.service.settings import read_settings
    from pairwright.service.store.database import Store
    from pairwright.service.store.keys import LOCAL_OWNER

    database = database or read_settings().database
    if create or "://" in database or Path(database).expanduser().exists():
        with closing(Store(database)) as store:
            yield RatingLists(store, owner or LOCAL_OWNER)
    else:
        yield None


@contextmanager
def _loaded_lists(database: str | None, owner: str | None) -> Iterator["RatingLists"]:
    from pairwright.service.registration.rating_lists import NoListLoaded

    with _lists(database, owner) as lists:
        if lists is None:
            raise NoListLoaded
        yield lists


def _speed(speed: Speed | None) -> Any:
    return speed and speed.value


def _print(line: str) -> None:
    print("".join(letter if letter.isprintable() else " " for letter in line))
