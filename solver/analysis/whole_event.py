"""Every round of an event as it was played, against what each candidate would have paired."""

from collections import Counter
from collections.abc import Callable, Sequence

from pairwright.model.analysis import Candidate, Comparison, Scorecard
from pairwright.model.document import Round, Tournament
from pairwright.model.errors import NoRoundPaired
from pairwright.model.notices import Notice, Phrase
from pairwright.model.whole_event import EventComparison, EventScorecard, Figures
from pairwright.solver.analysis.compare import compare
from pairwright.solver.analysis.figures import even_games, round_figures
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import seating_of
from pairwright.solver.systems.registry import (
    history_as_paired,
    model_of,
    position_in,
    procedure_of,
)

NONE_BETTER = Phrase("event-none-better", "No candidate betters any round as it was played.")
SOME_BETTER = Phrase(
    "event-some-better", "A candidate does better than what was played in round {rounds}."
)
SOME_ILLEGAL = Phrase("event-some-illegal", "The pairing is not legal as played in round {rounds}.")


def compare_event(
    tournament: Tournament,
    candidates: Callable[[int], Sequence[Candidate]] = lambda round: (),
    *,
    time_limit: float | None = None,
) -> EventComparison:
    """`candidates` gives those of a round, the same in number and order for each.

    The event's own pairing is always among them. Each round starts from the real rounds before
    it, since nobody knows the results of games that were never played.
    """
    history = history_as_paired(tournament)
    numbers = [row + 1 for row in range(history.rounds) if history.took_part[row].any()]
    if not numbers:
        raise NoRoundPaired(field="round")
    rounds = [
        compare(tournament, candidates(n) or [Candidate()], round=n, time_limit=time_limit)
        for n in numbers
    ]
    figures = [_figures(position_in(history, found.round), found) for found in rounds]
    cards = zip(*(found.candidates for found in rounds), strict=True)
    measures = {measure.name: measure for found in reversed(rounds) for measure in found.measures}
    said = {notice.message: notice for found in rounds for notice in found.warnings}
    worst = {rule.name for rule in tournament.pairing.rules if rule.kind == "minimise_worst"}
    return EventComparison(
        system=tournament.system,
        sides=tournament.sides_in_force,
        verdict=_verdict(rounds),
        measures=list(measures.values()),
        candidates=[
            _summed(own, by_round, worst)
            for own, by_round in zip(cards, zip(*figures, strict=True), strict=True)
        ],
        rounds=rounds,
        warnings=list(said.values()),
    )


def rules_in_force(tournament: Tournament) -> tuple[list[Notice], list[Notice]]:
    """The titles of the hard rules, and of the criteria, that applied in any round."""
    history = history_as_paired(tournament)
    hard: dict[str, Notice] = {}
    criteria: dict[str, Notice] = {}
    for row in (row for row in reversed(range(history.rounds)) if history.took_part[row].any()):
        model = model_of(position_in(history, row + 1))
        titles = [rule.title for rule in model.pair_rules] + [r.title for r in model.bye_rules]
        titles += [limit.title for limit in model.limits]
        hard |= {title.message: title for title in titles}
        criteria |= {measure.name: measure.title for measure in procedure_of(model).measures()}
    return list(hard.values()), list(criteria.values())


def _figures(position: Position, found: Comparison) -> list[Figures | None]:
    played = len(found.candidates) - 1
    changed = Counter(
        number for b in found.boards if played not in b.candidates for number in b.candidates
    )
    figures: list[Figures | None] = []
    for number, card in enumerate(found.candidates):
        round = Round.model_construct(games=card.games, byes=card.byes)
        own = round_figures(position, seating_of(position, round).games, even_games(round))
        own["boards_changed"] = changed[number]
        figures.append(None if card.status == "refused" else Figures.model_validate(own))
    return figures


def _summed(
    cards: Sequence[Scorecard], by_round: Sequence[Figures | None], worst: set[str]
) -> EventScorecard:
    values: dict[str, list[float]] = {}
    for card in cards:
        for name, value in card.criteria.items():
            values.setdefault(name, []).append(value)
    totals = {
        name: round(sum(getattr(figures, name) for figures in by_round if figures), 2)
        for name in Figures.model_fields
    }
    return EventScorecard(
        name=cards[0].name,
        rounds=Counter(card.verdict for card in cards),
        criteria={n: max(own) if n in worst else round(sum(own), 2) for n, own in values.items()},
        totals=Figures(**totals),
        by_round=list(by_round),
        seconds=sum(card.seconds or 0 for card in cards) or None,
    )


def _verdict(rounds: Sequence[Comparison]) -> Notice:
    for standing, phrase in (("illegal", SOME_ILLEGAL), ("worse", SOME_BETTER)):
        if numbers := [found.round for found in rounds if found.candidates[-1].verdict == standing]:
            return phrase(rounds=numbers)
    return NONE_BETTER()
