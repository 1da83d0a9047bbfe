"""Applies a list of tie-breaks to a history (C.07 article 4)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pairwright.model.brackets import bracket_of
from pairwright.model.history import History, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.seeding import lot
from pairwright.model.standings.catalogue import Code
from pairwright.model.standings.event import Event
from pairwright.model.standings.figures import Figures, Splitter, Ties
from pairwright.model.standings.lists import TiebreakList, tiebreak_list
from pairwright.model.standings.tables import LOTS
from pairwright.model.standings.withdrawals import left_early, without_games_of

DROPPED = Phrase(
    "rating-tiebreaks-dropped",
    "{tiebreaks} cannot be used, as these have no rating: {players}. "
    "In the rules for standings, say which rating the unrated count as.",
)
LEVEL_MATCH = Phrase(
    "level-match",
    "These standings are provisional. {first} and {second} drew in round {round}, and it is not "
    "yet decided who goes on.",
)


@dataclass(frozen=True, eq=False)
class Ranking:
    event: Event
    as_played: Event
    """With the games that were annulled, which a crosstable still shows."""
    places: Ints
    score: Figures
    columns: dict[str, Figures]
    steps: list[tuple[str | None, Ints]]
    """The places after each tie-break, by its column. None stands for the score or a bracket."""
    warnings: list[Notice]

    def decided_by(self, order: Ints) -> list[str | None]:
        """For each entrant in that order, the first tie-break that parts them from the next."""
        decided = np.full(len(order), None)
        for column, places in reversed(self.steps):
            decided[np.flatnonzero(np.diff(places[order]))] = column
        return list(decided)


def places(history: History, tiebreaks: Sequence[str] | None = None) -> Ints:
    """Each entrant's place by these tie-breaks, or the event's. Those still level share it."""
    return rank(history, tiebreak_list(history.tournament, tiebreaks)).places


def rank(history: History, listed: TiebreakList, *, lots: bool = False) -> Ranking:
    as_played = Event(history, leading=_score_name(listed.score))
    left = left_early(history)
    counted, annulled = without_games_of(history, left)
    event = Event(counted, as_played.leading) if annulled else as_played
    dropped, warnings = _without_ratings(event, listed.order)
    codes = {listed.score, *listed.order}
    measured = {code: _measure(event, code, code in dropped) for code in codes}
    column_of = {code: key for key, code in listed.columns.items() if code is not listed.score}

    places, overtaken = _bracket_places(history)
    if annulled:
        places = Figures(left.astype(np.int64), lower_first=True).refine(places)
    steps: list[tuple[str | None, Ints]] = [(None, places)]
    settled = {code: each for code, each in measured.items() if isinstance(each, Figures)}
    for number, code in enumerate(listed.order, 1):
        figures = measured[code]
        if not isinstance(figures, Figures):
            later = [settled[each] for each in listed.order[number:] if each in settled]
            figures = settled[code] = figures(Ties(places, later))
        places = figures.refine(places)
        steps.append((column_of.get(code), places))
    if lots:
        places = _lots(history).refine(places)
        steps.append((LOTS, places))
    columns = {key: settled[code] for key, code in listed.columns.items()}
    score = settled[listed.score]
    warnings = listed.warnings + warnings + overtaken + annulled
    return Ranking(event, as_played, places, score, columns, steps, warnings)


def _score_name(code: Code) -> str:
    return f"{code.currency}TS" if code.currency else code.tiebreak.score or code.text


def _measure(event: Event, code: Code, is_dropped: bool) -> Figures | Splitter:
    if is_dropped:
        return Figures(np.zeros(event.size, dtype=np.int64), defined=False)
    return code.tiebreak.measure(event, code)


def _without_ratings(event: Event, codes: list[Code]) -> tuple[list[Code], list[Notice]]:
    """Article 10: rating tie-breaks are dropped if anyone is unrated and no rule covers it."""
    dropped = [code for code in codes if code.tiebreak.needs_ratings and code.unrated is None]
    if not dropped or None not in event.ratings:
        return [], []
    unrated = [number for number, rating in enumerate(event.ratings) if rating is None]
    tiebreaks = [code.text for code in dropped]
    players, ids = event.history.names(unrated), event.history.ids(unrated)
    return dropped, [DROPPED(tiebreaks=tiebreaks, players=players, ids=ids)]


def _bracket_places(history: History) -> tuple[Ints, list[Notice]]:
    """In a knockout, how far one came goes before all else. Elsewhere all start level."""
    level = np.ones(len(history.entrants), dtype=np.int64)
    if not history.tournament.system_info.is_knockout:
        return level, []
    bracket = bracket_of(history.tournament, history.rounds)
    reached = bracket.places()
    stages = [reached.get(entrant.id, len(level) + 1) for entrant in history.entrants]
    names = history.tournament.names
    undecided = [
        LEVEL_MATCH(first=names[game.white], second=names[game.black], round=match.round)
        for match in bracket.matches
        if match.state == "drawn" and (game := match.game)
    ]
    return Figures(np.array(stages), lower_first=True).refine(level), bracket.warnings + undecided


def _lots(history: History) -> Figures:
    seed = history.tournament.lot_seed
    drawn = [lot(seed, "standings", entrant.id) for entrant in history.entrants]
    return Figures(np.argsort(np.argsort(np.array(drawn, dtype=np.uint64))), unit=1)
