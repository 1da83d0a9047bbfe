"""Candidates for one round side by side, all judged by the event's own rules and criteria."""

import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import get_args

import numpy as np

from pairwright.model.analysis import (
    CANDIDATE_TITLES,
    Candidate,
    Comparison,
    DifferingBoard,
    Scorecard,
    SectionVerdict,
    Standing,
    Survey,
    Tally,
)
from pairwright.model.document import Round, Tournament
from pairwright.model.edits import ChangeSettings
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.pairing import Pairing, SolverName
from pairwright.model.points import from_units
from pairwright.solver.analysis.pairing import pair_or_explain
from pairwright.solver.analysis.rounds import as_played, number_of, round_in_question
from pairwright.solver.checking.replay import Board, boards_in, difference, illegality
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.problem import Problem
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import seating_of
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import model_of, position_at, procedure_of, under_system

PLAYED = "played"

OUR_NAME = Phrase("candidate-named", "“{name_words}”")
THEIR_NAME = Phrase("candidate-named-by-user", "“{name}”")
IS_BEST = Phrase("candidate-best", "No candidate is better than {this}.")
IS_IDENTICAL = Phrase("candidate-identical", "{this} is the same round as {that}.")
IS_EQUAL = Phrase("candidate-equal", "{this} has other pairs than {that}, but is equally good.")
IS_WORSE = Phrase("candidate-worse", "{this} is worse than {that} on {titles}.")
IS_ILLEGAL = Phrase("candidate-illegal", "{this} is not legal. It breaks: {titles}.")
IS_REFUSED = Phrase("candidate-refused", "{this} gave no round.")
ALL_IDENTICAL = Phrase("all-identical", "Equal: {these} give the same round.")
ALL_EQUAL = Phrase("all-equal", "Equal: {these} differ in their pairs, but are equally good.")
SOME_WORSE = Phrase("some-worse", "Best: {these}. Worse, or not legal: {those}.")
NONE_LEGAL = Phrase("none-legal", "No candidate is a legal round.")
ONLY_ONE = Phrase("only-one-round", "Only {these} gave a round, so there is nothing to compare.")
BLOSSOM_LEFT_OUT = Phrase(
    "blossom-left-out",
    "The blossom solver is slow with over {limit} to pair, so it is left out. "
    "Name it among the solvers to wait for it.",
)

# Its time grows with the cube of the field.
_MOST_FOR_BLOSSOM = 1000
_SUMMARIES: dict[Standing, Phrase] = {
    "best": IS_BEST,
    "identical": IS_IDENTICAL,
    "equal": IS_EQUAL,
    "worse": IS_WORSE,
    "illegal": IS_ILLEGAL,
    "refused": IS_REFUSED,
}


@dataclass(frozen=True, eq=False)
class _Entry:
    name: str
    round: Round | None
    pairing: Pairing | None = None
    seconds: float | None = None
    refusal: Refusal | None = None


def compare(
    tournament: Tournament,
    candidates: Sequence[Candidate] = (),
    *,
    round: int | None = None,
    time_limit: float | None = None,
) -> Comparison:
    """Judge candidates for a round, by default each solver that would work it out its own way.

    The event's own pairing is always among them, and so is the round as played if there is one.
    The round is the next, or the last while that is being played or ends the event. The time
    limit is for each candidate.
    """
    position = position_at(tournament, round_in_question(tournament, round))
    model, warnings = model_of(position), list[Notice]()
    if not candidates:
        candidates, warnings = _solvers(model)
    entries: list[_Entry] = []
    for candidate in _line_up(position, candidates):
        name = _unique(candidate.name or _name(position, candidate), entries)
        entries.append(_entry(position, name, candidate, time_limit))
    if entries[0].refusal and not any(entry.round for entry in entries):
        raise entries[0].refusal
    best = _best(model, entries)
    cards = [_scorecard(model, entry, best) for entry in entries]
    by_score = position.present[np.argsort(position.place[position.present])].tolist()
    return Comparison(
        round=position.round,
        system=tournament.system,
        verdict=_verdict(cards),
        measures=procedure_of(model).measures(),
        candidates=cards,
        boards=_differing_boards(position, entries, best),
        scores={position.history.entrants[e].id: from_units(position.score[e]) for e in by_score},
        warnings=warnings + (entries[0].pairing.warnings if entries[0].pairing else []),
    )


def survey(sections: Mapping[str, Comparison | Notice]) -> Survey:
    """Sums up comparisons by file. A notice says why a section has none."""
    verdicts, cards = [], defaultdict(list)
    for file, found in sections.items():
        if isinstance(found, Notice):
            verdicts.append(SectionVerdict(file=file, round=None, verdict=found))
            continue
        verdicts.append(SectionVerdict(file=file, round=found.round, verdict=found.verdict))
        for card in found.candidates:
            cards[card.name].append(card)
    tallies = [
        Tally(
            name=name,
            sections=Counter(card.verdict for card in own),
            proved=sum(card.status == "optimal" for card in own),
            seconds=sum(card.seconds or 0 for card in own) or None,
        )
        for name, own in cards.items()
    ]
    return Survey(sections=verdicts, candidates=tallies, warnings=[])


def _solvers(model: RoundModel) -> tuple[list[Candidate], list[Notice]]:
    """A system with a procedure of its own uses no solver, so it is one candidate."""
    if not model.criteria:
        return [], []
    is_large = len(model.position.present) > _MOST_FOR_BLOSSOM
    left_out = ("auto", "blossom") if is_large or model.limits else ("auto",)
    solvers = [Candidate(solver=name) for name in get_args(SolverName) if name not in left_out]
    return solvers, [BLOSSOM_LEFT_OUT(limit=_MOST_FOR_BLOSSOM)] * is_large


def _line_up(position: Position, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The event's own pairing leads, so that it is the yardstick wherever it is best."""

    def is_own(candidate: Candidate) -> bool:
        is_changed = candidate.system not in (None, position.tournament.system)
        return not (is_changed or candidate.settings or candidate.pairing)

    own = list(filter(is_own, candidates)) or [Candidate()]
    if not position.tournament.system_info.has_criteria:
        # Whichever solver is named, the same procedure would run.
        own = [own[0].replace(solver=None)]
    played = as_played(position.tournament, position.round)
    others = [candidate for candidate in candidates if not is_own(candidate)]
    return own + others + ([Candidate(name=PLAYED, pairing=played)] if played else [])


def _name(position: Position, candidate: Candidate) -> str:
    if candidate.pairing:
        return "given"
    parts = [candidate.system, "variant" if candidate.settings else None, candidate.solver]
    return " ".join(filter(None, parts)) or position.tournament.system


def _unique(name: str, entries: list[_Entry]) -> str:
    return f"{name} ({len(entries) + 1})" if any(e.name == name for e in entries) else name


def _entry(position: Position, name: str, candidate: Candidate, time_limit: float | None) -> _Entry:
    if given := candidate.pairing:
        listed = [id for game in given.games for id in (game.white, game.black)]
        for id in listed + [bye.player for bye in given.byes]:
            number_of(position, id, "pairing")
        return _Entry(name, given)
    tournament, _ = under_system(position.tournament, candidate.system)
    if candidate.settings:
        tournament = ChangeSettings(settings=candidate.settings).apply(tournament)
    search = Search(candidate.solver or "auto", time_limit)
    try:
        pairing, seconds = _timed(tournament, position.round, search)
    except Refusal as refusal:
        return _Entry(name, None, refusal=refusal)
    return _Entry(name, pairing.as_round(), pairing, seconds)


def _timed(tournament: Tournament, round: int, search: Search) -> tuple[Pairing, float]:
    """A run that had to load a library is not a fair time, so it is made again."""
    if search.solver == "blossom":
        # The slowest is not run twice for its one import.
        best_matching(Problem(2, np.less, []), search.solver)
    while True:
        loaded, start = len(sys.modules), perf_counter()
        pairing = pair_or_explain(model_of(position_at(tournament, round)), search)
        if len(sys.modules) == loaded:
            return pairing, perf_counter() - start


def _best(model: RoundModel, entries: list[_Entry]) -> _Entry | None:
    """The first of those that no legal candidate beats."""
    best, position, shortfall = None, model.position, procedure_of(model).shortfall
    for entry in entries:
        if entry.round and not illegality(model, entry.round):
            seating = seating_of(position, entry.round)
            if best is None or shortfall(best[1], seating):
                best = entry, seating
    return best and best[0]


def _scorecard(model: RoundModel, entry: _Entry, best: _Entry | None) -> Scorecard:
    round, rules, titles, criterion = entry.round, [], [], None
    standing: Standing = "refused"
    reasons = [entry.refusal.notice] if entry.refusal else []
    if round and (faults := illegality(model, round)):
        standing, rules, titles, reasons = "illegal", faults.rules, faults.titles, faults.reasons
    elif round and best and best.round:
        found = difference(model, round, best.round)
        if criterion := found.criterion:
            standing, titles, reasons = "worse", found.titles, found.reasons
        elif found.verdict == "different":
            standing = "equal"
        else:
            standing = "best" if entry is best else "identical"
    about: dict[str, object] = {
        "best": best.name if best else None,
        "criterion": criterion,
        "rules": rules,
    }
    about |= {"this": _titled(entry.name), "that": best and _titled(best.name), "titles": titles}
    return Scorecard(
        name=entry.name,
        status=entry.pairing.status if entry.pairing else "given" if round else "refused",
        seconds=entry.seconds,
        method=entry.pairing.method if entry.pairing else [],
        legal=standing not in ("illegal", "refused"),
        rules=rules,
        criteria=procedure_of(model).measure(seating_of(model.position, round)) if round else {},
        games=round.games if round else [],
        byes=round.byes if round else [],
        verdict=standing,
        criterion=criterion,
        summary=_SUMMARIES[standing](name=entry.name, **about),
        reasons=reasons,
    )


def _verdict(cards: list[Scorecard]) -> Notice:
    good = [card.name for card in cards if card.legal and card.verdict != "worse"]
    if not good:
        return NONE_LEGAL()
    named = {"names": good, "these": list(map(_titled, good))}
    if others := [card.name for card in cards if card.verdict in ("worse", "illegal")]:
        return SOME_WORSE(**named, others=others, those=list(map(_titled, others)))
    if len(good) == 1:
        return ONLY_ONE(**named)
    return (ALL_EQUAL if any(c.verdict == "equal" for c in cards) else ALL_IDENTICAL)(**named)


def _titled(name: str) -> Notice:
    words = CANDIDATE_TITLES.get(name)
    return OUR_NAME(name_words=words) if words else THEIR_NAME(name=name)


def _differing_boards(
    position: Position, entries: list[_Entry], best: _Entry | None
) -> list[DifferingBoard]:
    """From the top of the field down, so that rival boards stand together."""
    rounds = {number: entry.round for number, entry in enumerate(entries) if entry.round}
    holders: dict[Board, list[int]] = {}
    yardstick = best and best.round
    for number, round in rounds.items():
        for board in boards_in(position.tournament, round, colours_from=yardstick or round):
            holders.setdefault(board, []).append(number)

    def place(board: Board) -> int:
        return min(int(position.place[position.history.index[id]]) for id in board if id)

    return [
        DifferingBoard(white=white, black=black, candidates=holders[white, black])
        for white, black in sorted(holders, key=place)
        if len(holders[white, black]) < len(rounds)
    ]
