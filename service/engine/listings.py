"""The checklist and the checker's report, laid out as bbpPairings lays them out."""

from itertools import zip_longest

from pairwright.exports.pairs import starting_numbers
from pairwright.model.document import Round, Tournament
from pairwright.model.history import BLACK, WHITE
from pairwright.model.points import UNIT
from pairwright.solver.rules.colours import ABSOLUTE, MILD, STRONG
from pairwright.solver.rules.position import DOWN, UP, Position
from pairwright.solver.rules.seating import seating_of
from pairwright.solver.systems.registry import model_of, procedure_of

_COLOURS = {WHITE: "W", BLACK: "B", 0: ""}
_FLOATS = {DOWN: "D", UP: "U", 0: ""}
_PREFERENCES = {
    (WHITE, ABSOLUTE): "W ",
    (BLACK, ABSOLUTE): "B ",
    (WHITE, STRONG): "(W)",
    (BLACK, STRONG): "(B)",
    (WHITE, MILD): "w ",
    (BLACK, MILD): "b ",
}


def checklist(position: Position, round: Round) -> str:
    """A tab-separated row for each player by rank, with a blank line between scoregroups."""
    rounds = position.history.rounds
    heading = ["ID", "Pts", "-" * (rounds + 1), "Pref", "C2", "C14", "C16", "Cur", ""]
    heading += [f"R{number}" for number in range(1, rounds + 1)]
    rows = _rows(position, round)
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]

    def line(cells: list[str]) -> str:
        return "".join(f"{cell:>{width}}\t" for cell, width in zip(cells, widths, strict=True))

    lines, score = ["", line(heading)], None
    for row in rows:
        lines += [line(row)] if row[1] == score else ["", line(row)]
        score = row[1]
    return "\n".join(lines) + "\n\n\n"


def _rows(position: Position, round: Round) -> list[list[str]]:
    history, procedure = position.history, procedure_of(model_of(position))
    wishes, eligible = procedure.preferences(), procedure.model.may_take_bye
    by_id = starting_numbers(position.tournament)
    number = [str(by_id[entrant.id]) for entrant in history.entrants]
    seating = seating_of(position, round)
    current = dict.fromkeys(position.present.tolist(), "") | dict.fromkeys(seating.byes, "(bye)")
    for white, black in seating.games.tolist():
        current |= {white: f"({number[black]}W)", black: f"({number[white]}B)"}
    recent = procedure.floats()[::-1].T.tolist()
    return [
        [
            number[player],
            str(int(position.score[player]) / UNIT),
            "".join(_COLOURS[colour] for colour in position.colours[::-1, player]),
            _PREFERENCES.get((wishes.wants[player], wishes.strength[player]), "A "),
            "Y" if eligible[player] else "N",
            *(_FLOATS[direction] for direction in [*recent[player], 0, 0][:2]),
            current[player],
            "",
            *(
                number[opponent] if history.played[row, player] else ""
                for row, opponent in enumerate(history.opponent[:, player])
            ),
        ]
        for player in sorted(current, key=position.place.tolist().__getitem__)
    ]


def differences(event: Tournament, expected: Round, played: Round) -> str:
    """The boards that only one of two rounds has, side by side. Blank if there are none."""
    number = starting_numbers(event)
    ours, theirs = _boards(number, expected), _boards(number, played)
    for game in played.games:
        # A forfeit recorded without colours agrees with either.
        turned = (number[game.black], number[game.white])
        if not game.has_colours and turned in ours:
            del ours[turned], theirs[turned[::-1]]
    left = [f"{white:>3} - {black:>3}" for white, black in ours if (white, black) not in theirs]
    right = [f"{white:>3} - {black:>3}" for white, black in theirs if (white, black) not in ours]
    if not left and not right:
        return ""
    rows = "".join(f"    {a:<25}{b}\n" for a, b in zip_longest(left, right, fillvalue=""))
    return f"  Checker pairings        Tournament pairings \n{rows}\n"


def _boards(number: dict[str, int], round: Round) -> dict[tuple[int, int], None]:
    games = [(number[game.white], number[game.black]) for game in round.games]
    byes = [(number[bye.player], 0) for bye in round.byes if bye.kind == "pairing"]
    return dict.fromkeys(games + byes)
