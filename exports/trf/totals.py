"""The totals that a file states, against those that its results give."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate

from pairwright.exports.trf.games import OUTCOME_OF_MARK
from pairwright.exports.trf.individual import BYE_READ_AS
from pairwright.exports.trf.players import Cell, Crosstable, PlayerLine
from pairwright.exports.trf.records import Report
from pairwright.exports.trf.scoring import SCORING_CODES
from pairwright.exports.trf.teams import Teams
from pairwright.model.document import Bye, Tournament
from pairwright.model.document.scoring import Scoring
from pairwright.model.history import History, history_of
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import OUTCOME_OF_BYE, Outcome, outcome_values
from pairwright.model.points import as_number, from_units, to_units

_NO_RESULT = Cell(colour="-")
_USUAL_POINTS = ((1, "1/2"), (3, 1), (2, 1))

TOTAL_DIFFERS = Phrase(
    "trf-total-differs",
    "Line {line} gives {player} {stated} points, but the results add up to {counted}. "
    "The results were kept.",
)
TEAM_TOTALS_DIFFER = Phrase(
    "trf-team-totals-differ",
    "Line {line} gives {team} {stated} as match points and game points, but the results add up "
    "to {counted}. The results were kept.",
)
TEAM_LEFT_OVER = Phrase(
    "trf-team-left-over",
    "Line {line}: {team} is the one team left without a match in round {round}. "
    "That was read as the pairing bye.",
)
BYE_FROM_TOTAL = Phrase(
    "trf-bye-from-total",
    "Line {line}: round {round} of {player} has no result. It was read as the bye {bye}, "
    "which the total of {stated} calls for.",
)
SCORING_FROM_TOTALS = Phrase(
    "trf-scoring-from-totals",
    "The totals, from line {line} on, add up only with {win} for a win, {draw} for a draw and "
    "{bye} for the pairing bye, so the file was read with those values.",
)


def reconciled(tournament: Tournament, table: Crosstable, report: Report) -> History:
    """An individual event, with what only its totals tell: the scoring, or unmarked byes."""
    history = history_of(tournament)
    wrong = _wrong_totals(history, table)
    if wrong and (rescored := _rescored(tournament, table, report)):
        scoring = rescored.scoring
        report.warn(
            SCORING_FROM_TOTALS(
                line=table[next(iter(wrong))].line,
                win=as_number(scoring.win),
                draw=as_number(scoring.draw),
                bye=_shown(outcome_values(scoring)[Outcome.PAIRING_BYE]),
            )
        )
        return history_of(rescored)
    found: dict[tuple[int, str], Bye] = {}
    for id, counted in wrong.items():
        byes = _unmarked_byes(table[id], counted, tournament, report)
        found |= byes
        if not byes:
            _warn_of_total(table[id], counted, report)
    if not found:
        return history
    rounds = [
        round.replace(byes=[found.get((number, bye.player), bye) for bye in round.byes])
        for number, round in enumerate(tournament.rounds, 1)
    ]
    return history_of(tournament.model_copy(update={"rounds": rounds}))


def _wrong_totals(history: History, table: Crosstable) -> dict[str, int]:
    """The score, in units, of each player whose line says otherwise.

    A total may or may not include the byes booked for later rounds.
    """
    scores = history.totals[-1].tolist()
    booked: dict[str, list[int]] = {}
    for bye in history.tournament.booked_byes:
        usual = int(history.values[OUTCOME_OF_BYE[bye.kind]])
        booked.setdefault(bye.player, []).append(
            usual if bye.points is None else to_units(bye.points)
        )
    wrong = {}
    for id, player in table.items():
        score = scores[history.index[id]]
        if player.total is not None and to_units(player.total) not in accumulate(
            booked.get(id, ()), initial=score
        ):
            wrong[id] = score
    return wrong


def _rescored(tournament: Tournament, table: Crosstable, report: Report) -> Tournament | None:
    """The event under a usual scoring that fits every total and contradicts no record."""
    candidates = [tournament.scoring]
    if not report.first(*SCORING_CODES, "299"):
        candidates = [Scoring(win=win, draw=draw) for win, draw in _USUAL_POINTS]
    if tournament.scoring.pairing_bye is None and not report.first("162"):
        candidates += [
            scoring.replace(pairing_bye=points)
            for scoring in candidates
            for points in (scoring.draw, 1, 0)
        ]
    for scoring in candidates:
        rescored = tournament.model_copy(update={"scoring": scoring})
        if not _wrong_totals(history_of(rescored), table):
            return rescored
    return None


def _unmarked_byes(
    player: PlayerLine, counted: int, tournament: Tournament, report: Report
) -> dict[tuple[int, str], Bye]:
    """Half-point byes in the earliest rounds without a result; full ones if those fall short."""
    values = outcome_values(tournament.scoring)
    half, full = (
        values[o] - values[Outcome.ZERO_BYE] for o in (Outcome.HALF_BYE, Outcome.FULL_BYE)
    )
    cells = player.cells[: len(tournament.rounds)]
    rounds = [round for round, cell in enumerate(cells, 1) if cell == _NO_RESULT]
    stated = to_units(player.total or Fraction(0))
    for fulls in range(len(rounds) + 1 if half > 0 else 0):
        halves, rest = divmod(stated - counted - fulls * full, half)
        if rest or not 0 <= halves <= len(rounds) - fulls:
            continue
        byes = {}
        for round, mark in zip(rounds, "F" * fulls + "H" * halves, strict=False):
            byes[round, player.id] = Bye(player=player.id, kind="full" if mark == "F" else "half")
            report.warn(
                BYE_FROM_TOTAL(
                    line=player.line,
                    round=round,
                    player=player.name,
                    bye=mark,
                    stated=_shown(stated),
                    ids=[player.id],
                )
            )
        return byes
    return {}


def reconciled_teams(
    tournament: Tournament, teams: Teams, unmarked: list[tuple[int, str]], report: Report
) -> Tournament:
    """A team event with its doubtful byes settled. A stated total has the last word.

    A round robin's `U` is a rest, which scores nothing. The `unmarked` byes of a Swiss, by round
    and team, are pairing byes.
    """
    is_rest = tournament.system_info.is_round_robin
    doubtful = unmarked
    if is_rest:
        rounds = enumerate(tournament.rounds, 1)
        doubtful = [(n, b.player) for n, round in rounds for b in round.byes if b.kind == "pairing"]
    if doubtful:
        wrong_if_scored = _wrong_team_totals(tournament, teams).keys()
        wrong_if_not = _wrong_team_totals(_with_rests(tournament, set(doubtful)), teams).keys()
        overruled = wrong_if_not - wrong_if_scored if is_rest else wrong_if_scored - wrong_if_not
        rests = {(round, id) for round, id in doubtful if (id in overruled) != is_rest}
        tournament = _with_rests(tournament, rests)
        for round, id in doubtful:
            team = teams[id]
            if id not in overruled and is_rest:
                report.note(BYE_READ_AS, team.line, mark="U", bye="Z")
            elif id not in overruled:
                report.warn(TEAM_LEFT_OVER(line=team.line, team=team.name, round=round, ids=[id]))
    for warning in _wrong_team_totals(tournament, teams).values():
        report.warn(warning)
    return tournament


def _with_rests(tournament: Tournament, rests: set[tuple[int, str]]) -> Tournament:
    def settled(round: int, bye: Bye) -> Bye:
        return Bye(player=bye.player, kind="zero") if (round, bye.player) in rests else bye

    rounds = [
        round.replace(byes=[settled(number, bye) for bye in round.byes])
        for number, round in enumerate(tournament.rounds, 1)
    ]
    return tournament.model_copy(update={"rounds": rounds})


def _wrong_team_totals(tournament: Tournament, teams: Teams) -> dict[str, Notice]:
    history = history_of(tournament)
    scores = [history.totals, history.secondary_totals]
    if tournament.matches.primary == "game-points":
        scores.reverse()
    booked = {bye.player for bye in tournament.booked_byes if bye.kind != "zero"}
    wrong = {}
    for id, team in teams.items():
        counted = [from_units(score[-1, history.index[id]]) for score in scores]
        given = (team.match_points, team.game_points)
        stated = [own if said is None else said for said, own in zip(given, counted, strict=True)]
        if stated != counted and id not in booked:
            wrong[id] = TEAM_TOTALS_DIFFER(
                line=team.line,
                team=team.name,
                stated=[as_number(points) for points in stated],
                counted=[as_number(points) for points in counted],
                ids=[id],
            )
    return wrong


def check_board_totals(scoring: Scoring, table: Crosstable, report: Report) -> None:
    """The players of a team event. Programs differ on whether a team's bye scores for them."""
    as_white, as_black = outcome_values(scoring), outcome_values(scoring, black=True)
    for player in table.values():
        points: Counter[bool] = Counter()
        for (colour, mark), count in Counter(cell[1:] for cell in player.cells).items():
            outcome = OUTCOME_OF_MARK.get(mark, Outcome.PENDING)
            value = (as_black if colour == "B" else as_white)[outcome]
            points[outcome >= Outcome.PAIRING_BYE] += count * value
        if player.total is not None and to_units(player.total) not in (
            points[False],
            points.total(),
        ):
            _warn_of_total(player, points[False], report)


def _warn_of_total(player: PlayerLine, counted: int, report: Report) -> None:
    report.warn(
        TOTAL_DIFFERS(
            line=player.line,
            player=player.name,
            stated=as_number(player.total or Fraction(0)),
            counted=_shown(counted),
            ids=[player.id],
        )
    )


def _shown(units: int) -> float:
    return as_number(from_units(units))
