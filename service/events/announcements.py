"""The webhook messages that a change to an event gives."""

from collections.abc import Iterator
from typing import Any

from pairwright.model.course import is_finished
from pairwright.model.document import Board, Game, Round, Tournament
from pairwright.service.events.event import Event
from pairwright.service.webhooks.messages import (
    ChangedResult,
    Message,
    ResultChanged,
    ResultNews,
    RoundPublished,
    RoundUnpublished,
    SectionFinished,
    SectionNews,
)


def announcements(id: str, version: int, before: Event, after: Event) -> Iterator[Message]:
    """They follow from the two states alone, so an undo or a repair is told like any change."""
    earlier = {section.id: section for section in before.sections}
    for section in after.sections:
        if earlier.get(section.id, section) is section:
            continue
        about = {
            "event": id,
            "version": version,
            "event_metadata": after.metadata,
            "section": section.id,
            "section_metadata": section.tournament.metadata,
        }
        yield from _of_section(earlier[section.id].published, section.published, about)


def _of_section(before: Tournament, after: Tournament, about: dict[str, Any]) -> Iterator[Message]:
    for number in range(1, max(before.rounds_paired, after.rounds_paired) + 1):
        old, new = (
            side.rounds[number - 1] if number <= side.rounds_paired else Round()
            for side in (before, after)
        )
        if old is new:
            continue
        if number > after.rounds_paired:
            yield RoundUnpublished(data=SectionNews(**about, round=number))
        elif number > before.rounds_paired or _seats(old) != _seats(new):
            yield RoundPublished(data=SectionNews(**about, round=number))
        if results := _changed_results(old, new):
            yield ResultChanged(data=ResultNews(**about, round=number, results=results))
    if is_finished(after) and not is_finished(before):
        yield SectionFinished(data=SectionNews(**about, round=after.rounds_paired))


def _seats(round: Round) -> list[tuple[int | None, str, str]]:
    return [(game.table, game.white, game.black) for game in round.numbered_games]


def _changed_results(before: Round, after: Round) -> list[ChangedResult]:
    old, new = _contests(before), _contests(after)
    changed = []
    for seats, (table, board, _) in (old | new).items():
        was, now = (side[seats][2] if seats in side else None for side in (old, new))
        if _outcome(was) != _outcome(now):
            changed.append(
                ChangedResult(
                    table=table,
                    board=board,
                    white=seats[0],
                    black=seats[1],
                    result=now.result if now else None,
                    previous=was.result if was else None,
                    score=now.score if now else None,
                )
            )
    return changed


def _outcome(contest: Game | Board | None) -> Any:
    if contest is None or contest.result is None:
        return None
    return contest.model_dump(include={"result", "score", "drawn_games", "winner"})


def _contests(round: Round) -> dict[Any, tuple[int, int | None, Game | Board]]:
    """By who plays, so that a game which moves to another table keeps its result."""
    found: dict[Any, tuple[int, int | None, Game | Board]] = {}
    for table, game in zip(round.tables, round.games, strict=True):
        found[game.white, game.black] = (table, None, game)
        for number, board in enumerate(game.boards, 1):
            found[board.white, board.black, game.white, number] = (table, number, board)
    return found
