"""What the engine does: pair, check or generate, each with an optional checklist."""

import secrets
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pairwright.exports import json_document, read, write
from pairwright.exports.pairs import pairs_text
from pairwright.exports.trf import reader as trf
from pairwright.model.document import Round, SystemName, Tournament
from pairwright.model.errors import NoSuchRound
from pairwright.model.notices import Notice, Refusal
from pairwright.model.settings import refuse_unhonoured_settings
from pairwright.model.systems import SYSTEMS
from pairwright.service.engine.listings import checklist, differences
from pairwright.service.files import printable, read_file, write_atomically
from pairwright.solver.analysis.pairing import pair_or_explain
from pairwright.solver.errors import NobodyToPair, NoLegalPairing
from pairwright.solver.pipeline.pairing import pair_round
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import (
    history_as_paired,
    model_of,
    position_in,
    position_of,
    under_system,
)

# How the TRF of a random event begins: ours, and that of bbpPairings.
_MADE_UP = (b"012 Random tournament ", b"012 AutoTest Tournament ")


class OtherSystem(Refusal):
    code = "engine-not-dutch"
    message = (
        "This file is for another system than the one asked for. Leave out the system's option, "
        "or use pairwright."
    )


class NotForTeams(Refusal):
    code = "engine-not-for-teams"
    message = "The engine makes random events for players only. Ask for another system."


class WouldOverwrite(Refusal):
    code = "engine-would-overwrite"
    message = "The output would replace the input, {path}. Give it another name."


class WouldReplaceEvent(Refusal):
    code = "engine-would-replace-event"
    message = "The output would replace {path}, which holds an event. Give it another name."


class Request(NamedTuple):
    """The command line. An option given without its file name is blank; one left out is None."""

    systems: tuple[SystemName, ...] | None
    input: Path | None
    pair: str | None
    check: int | None
    generate: str | None
    output: str | None
    seed: int | None
    checklist: str | None
    baku: bool


def perform(request: Request) -> None:
    if request.generate is not None:
        _generate(request)
    elif request.input and request.check is not None:
        _check(request, request.input)
    elif request.input:
        _pair(request, request.input)


def tell(level: str, notices: Iterable[Notice]) -> None:
    for notice in notices:
        print(f"{level} [{notice.code}]: {notice.message}", file=sys.stderr)


def _pair(request: Request, source: Path) -> None:
    output = _beside(source, request.pair) if request.pair else None
    event = _load(request, source)
    if output and output.is_file():
        # A caller that ignores the exit code must not find the last round's pairs there.
        _answer(output, "")
    try:
        position = position_of(event)
        pairing = pair_or_explain(model_of(position), Search())
    except NobodyToPair:
        _answer(output, "0\n")
        return
    except NoLegalPairing:
        # Sharly Chess takes an empty file for an impossible round, and a missing one for a crash.
        _answer(output, "")
        if request.checklist is not None:
            _save_checklist(request, source, checklist(position, Round()))
        raise
    tell("warning", pairing.warnings)
    _answer(output, pairs_text(event, pairing))
    if request.checklist is not None:
        _save_checklist(request, source, checklist(position, pairing.as_round()))


def _answer(output: Path | None, text: str) -> None:
    if output:
        write_atomically(output, text.encode(), durable=False)
    else:
        sys.stdout.write(text)


def _check(request: Request, source: Path) -> None:
    event = _load(request, source)
    history = history_as_paired(event)
    if request.check and not 1 <= request.check <= history.rounds:
        raise NoSuchRound(round=request.check, first=1, last=history.rounds)
    tables = []
    for number in [request.check] if request.check else range(1, history.rounds + 1):
        print(f"{source.stem}: Round #{number}")
        try:
            position = position_in(history, number)
            ours = pair_round(model_of(position), Search()).as_round()
        except NobodyToPair:
            continue
        except NoLegalPairing:
            print(f"No valid pairing exists for round {number}.\n")
            continue
        sys.stdout.write(differences(event, ours, event.rounds[number - 1]))
        if request.checklist is not None:
            tables.append(f"Round #{number}.\n{checklist(position, ours)}")
    print()
    if request.checklist is not None:
        _save_checklist(request, source, "".join(tables))


def _generate(request: Request) -> None:
    from pairwright.service.engine.recipes import configured, modelled_on
    from pairwright.solver.analysis.generator import entry_list, rounds_played, usual_recipe

    given, seed = request.generate or "", request.seed
    if seed is None and given.isdecimal() and not Path(given).exists():
        given, seed = "", int(given)
    seed = secrets.randbelow(2**32) if seed is None else seed
    source = request.input or Path(given)
    output = _beside(source, request.output or "", may_be_made_up=True)
    recipe = usual_recipe(seed).replace(system=(request.systems or ["dutch"])[0], baku=request.baku)
    if request.input:
        recipe = modelled_on(_load(request, source))
    elif given:
        recipe = configured(recipe, read_file(source))
    if SYSTEMS[recipe.system].needs_teams:
        raise NotForTeams
    event, tables = entry_list(recipe, seed), []
    for played in rounds_played(event, recipe, seed):
        if request.checklist is not None:
            table = checklist(position_of(event), played.rounds[-1])
            tables.append(f"Round #{len(played.rounds)}.\n{table}")
        event = played
    write_atomically(output, write(event, "trf26").data, durable=False)
    if request.checklist is not None:
        _save_checklist(request, output, "".join(tables))


def _load(request: Request, source: Path) -> Tournament:
    """Calling this engine asks for a Swiss system of FIDE's, unless the file insists on another."""
    reading = read(read_file(source))
    event = reading.tournament
    usual = SYSTEMS["team-swiss" if event.teams else "dutch"]
    own = event.system_info if event.system_info.is_fide else usual
    allowed = request.systems or (own.name,)
    system = own if own.name in allowed else SYSTEMS[allowed[0]]
    # A file that names no system is read as the usual one, so only another is insisted on.
    insists = own.name not in (usual.name, usual.replaces, system.name)
    is_unknown = any(notice.code == "trf-system-unsupported" for notice in reading.warnings)
    if insists or is_unknown or system.needs_teams != usual.needs_teams:
        raise OtherSystem
    event, left_out = under_system(event, system.name)
    refuse_unhonoured_settings(event)
    tell("warning", reading.warnings_under(system.name) + left_out)
    return event.replace(pairing=event.pairing.replace(baku=True)) if request.baku else event


def _save_checklist(request: Request, source: Path, text: str) -> None:
    path = _beside(source, request.checklist or f"{source.stem}.list")
    write_atomically(path, text.encode(), durable=False)


def _beside(source: Path, name: str, *, may_be_made_up: bool = False) -> Path:
    """As in bbpPairings, a file name without a folder means the folder of the input."""
    path = source.parent / name if Path(name).name == name else Path(name)
    if path.resolve() == source.resolve():
        raise WouldOverwrite(path=printable(source))
    if path.is_file():
        data = read_file(path)
        if may_be_made_up and data.startswith(_MADE_UP):
            return path
        if json_document.recognises(data) or trf.recognises(data):
            raise WouldReplaceEvent(path=printable(path))
    return path
