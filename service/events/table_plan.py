"""One plan of tables for all sections, in which no number is used twice."""

from collections import Counter
from collections.abc import Collection, Sequence

from pairwright.model.course import is_finished, unfinished_rounds
from pairwright.model.document import Game, Tournament
from pairwright.model.document.venue import TablePlan
from pairwright.model.edits.games import TableInUse
from pairwright.model.notices import Notice
from pairwright.model.tables import number_tables
from pairwright.service.events.event import Event, Section


def at_free_tables(
    event: Event, section: Section, games: Sequence[Game], leaving: Collection[str] = ()
) -> tuple[list[Game], list[Notice]]:
    """Number a section's games. Those that have a free number keep it.

    The sections in `leaving` are about to be paired too, so their old tables are free.
    """
    others = _still_playing(event, section)
    taken = {table for other in others if other.id not in leaving for table in _in_use(other)}
    closed = {*event.tables.excluded, *section.tournament.tables.excluded}
    for other in others:
        plan = other.tournament.tables
        closed |= {entrant.table for entrant in other.tournament.entrants if entrant.table}
        if plan.last and not _has_range(section.tournament):
            closed |= set(range(plan.first, plan.last + 1))
    own = section.tournament.tables if _has_range(section.tournament) else event.tables
    plan = TablePlan.model_construct(first=own.first, last=own.last, excluded=list(closed))
    return number_tables(section.tournament.model_copy(update={"tables": plan}), games, taken)


def refuse_shared_tables(event: Event, before: Section, after: Section) -> None:
    """A game that is moved by hand may not go to another section's table."""
    if moved_to := _in_use(after) - _in_use(before):
        for other in _still_playing(event, after):
            if shared := moved_to & _in_use(other):
                raise TableInUse(field="table", table=min(shared))


def refuse_games_at_one_table(before: Event, after: Event) -> None:
    """An undo may bring back unfinished games, whose tables another section has taken since."""
    if clashes := _shared_by_open_games(after) - _shared_by_open_games(before):
        raise TableInUse(field="table", table=min(clashes))


def _shared_by_open_games(event: Event) -> set[int]:
    playing = [section for section in event.sections if unfinished_rounds(section.tournament)]
    uses = Counter(table for section in playing for table in _in_use(section))
    return {table for table, count in uses.items() if count > 1}


def _still_playing(event: Event, section: Section) -> list[Section]:
    """The other sections. One that is over gives up its tables and its range."""
    others = [other for other in event.sections if other.id != section.id]
    return [other for other in others if not is_finished(other.tournament)]


def _in_use(section: Section) -> set[int]:
    """A section keeps the tables of its last round until it is paired again."""
    paired = section.tournament.rounds_paired
    games = section.tournament.rounds[paired - 1].games if paired else []
    return {game.table for game in games if game.table}


def _has_range(tournament: Tournament) -> bool:
    return tournament.tables.first > 1 or tournament.tables.last is not None
