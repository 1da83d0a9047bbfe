"""Finds an event's system by the table, and sets up its rounds."""

from importlib import import_module

from pairwright.model.document import SystemName, Tournament
from pairwright.model.history import History, history_of
from pairwright.model.notices import Notice
from pairwright.model.settings import without_unhonoured_settings
from pairwright.model.validation import refusing_invalid
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position, position_before
from pairwright.solver.systems.procedure import Procedure, System


def _system_of(tournament: Tournament) -> System:
    """Imported on first use, so that a round loads only the system that pairs it."""
    package = tournament.system_info.package
    system: System = import_module(f"pairwright.solver.systems.{package}").SYSTEM
    return system


def under_system(
    tournament: Tournament, system: SystemName | None
) -> tuple[Tournament, list[Notice]]:
    """The event tried under another system, and the settings that had to be left out for it."""
    if system in (None, tournament.system):
        return tournament, []
    with refusing_invalid():
        return without_unhonoured_settings(tournament.replace(system=system))


def history_as_paired(tournament: Tournament) -> History:
    """A round that was paired over an unfinished game must have counted that as a draw."""
    rules = tournament.pairing.model_copy(update={"pending_as_draw": True})
    return history_of(tournament.model_copy(update={"pairing": rules}))


def position_in(history: History, round: int | None = None) -> Position:
    return position_before(history, round, _system_of(history.tournament).totals)


def position_of(tournament: Tournament, round: int | None = None) -> Position:
    return position_in(history_of(tournament), round)


def position_at(tournament: Tournament, round: int) -> Position:
    """As `position_of`, but a round that is paired is taken as it was then."""
    is_paired = round <= tournament.rounds_paired
    return position_in((history_as_paired if is_paired else history_of)(tournament), round)


def model_of(position: Position) -> RoundModel:
    return _system_of(position.tournament).model(position)


def procedure_of(model: RoundModel) -> Procedure:
    return _system_of(model.position.tournament).procedure(model)
