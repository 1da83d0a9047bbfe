"""What a change did, in lines that can settle a dispute: where, to whom, from what and to what."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from pydantic import BaseModel, Field

from pairwright.model.document import Board, Entrant, Game, Part, Round, Tournament
from pairwright.service.events.event import Event, Section

_OF_ENTRANTS = ("white", "black", "winner", "home", "player", "team", "players")
# Lists of the arbiter's decisions, each about some entrants.
_DECISIONS = (
    *("booked_byes", "forced_pairs", "forbidden_pairs"),
    *("virtual_points", "adjustments", "line_ups"),
)


class Line(BaseModel):
    """One value that a change altered."""

    section_id: str | None = None
    section: str | None = Field(None, description="Its name. Null for the event as a whole.")
    round: int | None = None
    table: int | None = None
    board: int | None = None
    who: list[str] = Field([], description="The names of those concerned, as they were then.")
    field: str = Field(
        description="A field of the document, such as `result` or `scoring.win`. Or `section`, "
        "`entry`, `round`, `game` or `bye`, where a whole one came or went."
    )
    before: Any = Field(None, description="Null where there was none.")
    after: Any = Field(None, description="Null where there is none now.")


def lines_between(before: Event, after: Event) -> Iterator[Line]:
    yield from _values(before, after, {}, but=("sections",))
    for id, old, new in _matched(_by_id(before.sections), _by_id(after.sections)):
        where = {"section_id": id, "section": (new or old).name}
        if old and new:
            yield from _of_section(old, new, where)
        else:
            yield Line(**where, field="section", before=old and old.name, after=new and new.name)


def _of_section(before: Section, after: Section, where: dict[str, Any]) -> Iterator[Line]:
    old, new = before.tournament, after.tournament
    rounds = _Rounds(old, new)
    for kind in ("players", "teams"):
        yield from _of_entrants(getattr(old, kind), getattr(new, kind), where)
    yield from rounds.lines(where)
    if before.draft != after.draft and old.rounds_paired == new.rounds_paired:
        yield Line(
            **where, round=new.rounds_paired, field="draft", before=before.draft, after=after.draft
        )
    for kind in _DECISIONS:
        for side, ours, theirs in (("before", old, new), ("after", new, old)):
            for decision in _not_in(getattr(ours, kind), getattr(theirs, kind)):
                yield rounds.decision(where, kind, side, decision)
    yield from _values(old, new, where, but=("players", "teams", "rounds", *_DECISIONS))


def _of_entrants(
    before: Sequence[Entrant], after: Sequence[Entrant], where: dict[str, Any]
) -> Iterator[Line]:
    for _, old, new in _matched(_by_id(before), _by_id(after)):
        name = (new or old).shown_name
        if old and new:
            yield from _values(old, new, where | {"who": [name]})
        else:
            yield Line(**where, who=[name], field="entry", before=old and name, after=new and name)


class _Rounds:
    """Compares the rounds of two states of a section, with names in place of ids."""

    def __init__(self, before: Tournament, after: Tournament) -> None:
        self._before, self._after = before, after
        self._players = {p.id: p.shown_name for p in (*before.players, *after.players)}
        # A TRF numbers both teams and players from 1.
        self._entrants = self._players | before.names | after.names

    def lines(self, where: dict[str, Any]) -> Iterator[Line]:
        both = zip_longest(*(t.rounds[: t.rounds_paired] for t in (self._before, self._after)))
        for number, (old, new) in enumerate(both, 1):
            here = where | {"round": number}
            if old is None or new is None:
                games = {"before": old and len(old.games), "after": new and len(new.games)}
                yield Line(**here, field="round", **games)
            if old is not None and old is not new:
                yield from self._of_round(old, new, here)

    def decision(self, where: dict[str, Any], kind: str, side: str, decision: Part) -> Line:
        value = decision.model_dump(mode="json", exclude_none=True)
        ids = [value[name] for name in ("player", "team") if name in value]
        who = _named(ids or value.get("players", []), self._entrants)
        if kind == "line_ups":
            value["players"] = _named(value["players"], self._players)
        else:
            value = {name: item for name, item in value.items() if name not in _OF_ENTRANTS}
        round = value.get("round", value.get("first_round"))
        return Line(**where, round=round, who=who, field=kind, **{side: value})

    def _of_round(self, before: Round, after: Round | None, here: dict[str, Any]) -> Iterator[Line]:
        """Of a round that is taken away, the results that go with it."""
        old_games = dict(zip(before.tables, before.games, strict=True))
        new_games = dict(zip(after.tables, after.games, strict=True)) if after else {}
        for table, old, new in _matched(old_games, new_games):
            at = here | {"table": table}
            if old and new and {old.white, old.black} == {new.white, new.black}:
                yield from self._of_game(old, new, at)
                continue
            if after:
                yield Line(**at, field="game", before=self._seats(old), after=self._seats(new))
            if old:
                yield from self._of_game(old, _unplayed(old), at)
            if new:
                yield from self._of_game(_unplayed(new), new, at)
        byes = [{bye.player: bye for bye in side.byes} for side in (before, after or before)]
        for id, old, new in _matched(*byes):
            kinds = {"before": old and old.kind, "after": new and new.kind}
            yield Line(**here, who=_named([id], self._entrants), field="bye", **kinds)

    def _of_game(self, before: Game, after: Game, at: dict[str, Any]) -> Iterator[Line]:
        who = {"who": self._seats(after)}
        yield from _values(before, after, at | who, self._entrants, but=("boards", "table"))
        boards = zip_longest(before.boards, after.boards, fillvalue=Board())
        for board, (old, new) in enumerate(boards, 1):
            who = {"who": _named([id for id in (new.white, new.black) if id], self._players)}
            yield from _values(old, new, at | who | {"board": board}, self._players)

    def _seats(self, game: Game | None) -> Any:
        return game and _named([game.white, game.black], self._entrants)


def _unplayed(game: Game) -> Game:
    boards = [board.model_copy(update={"result": None}) for board in game.boards]
    return game.model_copy(update={"result": None, "boards": boards})


def _values(
    before: Part,
    after: Part,
    where: dict[str, Any],
    names: Mapping[str, str] | None = None,
    *,
    but: Sequence[str] = (),
    prefix: str = "",
) -> Iterator[Line]:
    for name in type(after).model_fields:
        old, new = getattr(before, name), getattr(after, name)
        if name in but or old == new:
            continue
        if isinstance(old, Part) and isinstance(new, Part):
            yield from _values(old, new, where, prefix=f"{prefix}{name}.")
            continue
        old, new = (side.model_dump(mode="json", include={name})[name] for side in (before, after))
        if names and name in _OF_ENTRANTS:
            old, new = _named([old, new], names)
        yield Line(**where, field=prefix + name, before=old, after=new)


def _matched(before: Mapping[Any, Any], after: Mapping[Any, Any]) -> Iterator[tuple[Any, Any, Any]]:
    """Each key whose values differ, with both of them."""
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old is not new and old != new:
            yield key, old, new


def _not_in(ours: Sequence[Part], theirs: Sequence[Part]) -> list[Part]:
    if ours == theirs:
        return []
    left = Counter(part.model_dump_json() for part in theirs)
    missing = []
    for part in ours:
        left[text := part.model_dump_json()] -= 1
        if left[text] < 0:
            missing.append(part)
    return missing


def _by_id(parts: Sequence[Entrant | Section]) -> dict[str, Any]:
    return {part.id: part for part in parts}


def _named(ids: Sequence[Any], names: Mapping[str, str]) -> list[Any]:
    return [names.get(id, id) for id in ids]
