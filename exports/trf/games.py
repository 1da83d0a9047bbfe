"""Games, from the two cells that describe each."""

from collections.abc import Iterator

from pairwright.exports.trf.players import Cell, Crosstable, PlayerLine
from pairwright.exports.trf.records import Fields, Report, UnknownNumber
from pairwright.model.notices import Phrase, Refusal
from pairwright.model.outcomes import RESULT_OF_OUTCOMES, Outcome

OUTCOME_OF_MARK = {
    "1": Outcome.WIN, "=": Outcome.DRAW, "0": Outcome.LOSS,
    "W": Outcome.WIN, "D": Outcome.DRAW, "L": Outcome.LOSS,
    "+": Outcome.FORFEIT_WIN, "-": Outcome.FORFEIT_LOSS,
    "U": Outcome.PAIRING_BYE, "F": Outcome.FULL_BYE, "H": Outcome.HALF_BYE, "Z": Outcome.ZERO_BYE,
}  # fmt: skip
_UNRATED = {"W", "D", "L"}
_UNKNOWN = {"", "X", "?"}
_OPPOSITE = {"1": "0", "0": "1", "=": "=", "W": "L", "L": "W", "D": "D", "+": "-", "-": "+"}
# By the colour and mark of one line, then of the other.
_USUAL = {
    cells: RESULT_OF_OUTCOMES[OUTCOME_OF_MARK[white], OUTCOME_OF_MARK[black]]
    for white, black in map(tuple, ("10", "01", "==", "+-", "-+", "--"))
    for cells in (("W", white, "B", black), ("B", black, "W", white))
}
_AS_FORFEIT = str.maketrans("1W0L", "++--")
_AS_PLAYED = str.maketrans("+-", "10")

GAME_COMPLETED = Phrase(
    "trf-game-completed",
    "Line {line}: round {round} of {player} is incomplete, and was filled in from line {other}.",
)
RESULT_READ_AS = Phrase(
    "trf-result-read-as",
    "Lines {line} and {other} give {marks!r} for round {round}, which was read as {result}.",
)
RESULT_UNKNOWN = Phrase(
    "trf-result-unknown", "Lines {lines}: a result marked as unknown was read as pending."
)
NO_COLOURS = Phrase("trf-no-colours", "Lines {lines}: a game has no colours, and was kept so.")


class GameDisagrees(Refusal):
    code = "trf-game-disagrees"
    message = (
        "In round {round}, line {line} ({player}) and line {other} ({opponent}) disagree about "
        "their game. Give each the other as opponent, with opposite colours."
    )


def games_of(table: Crosstable, round: int, report: Report) -> Iterator[Fields]:
    """The games of a round. A cell that was left empty is filled in from the opponent's."""
    index = round - 1
    seated: set[str] = set()
    for id, player in table.items():
        number, colour, mark = player.cells[index]
        if not number or id in seated:
            continue
        if (opponent := table.get(number)) is None:
            raise UnknownNumber(line=player.line, number=int(number))
        seated.add(number)
        named, other_colour, other_mark = opponent.cells[index]
        if named == id and (result := _USUAL.get((colour, mark, other_colour, other_mark))):
            white, black = (id, number) if colour == "W" else (number, id)
            yield {"white": white, "black": black, "result": result}
        else:
            yield _irregular_game(player, opponent, round, report)


def _irregular_game(player: PlayerLine, opponent: PlayerLine, round: int, report: Report) -> Fields:
    index = round - 1
    if not _can_agree(player, opponent, index):
        raise GameDisagrees(
            round=round,
            line=player.line,
            player=player.name,
            other=opponent.line,
            opponent=opponent.name,
            ids=[player.id, opponent.id],
        )
    for one, other in ((opponent, player), (player, opponent)):
        whole = _completed(one.cells[index], other.id, other.cells[index])
        if whole != one.cells[index]:
            one.cells[index] = whole
            report.warn(
                GAME_COMPLETED(
                    line=one.line, other=other.line, round=round, player=one.name, ids=[one.id]
                )
            )
    colour = player.cells[index].colour
    white, black = (opponent, player) if colour == "B" else (player, opponent)
    game: Fields = {"white": white.id, "black": black.id} | _result(white, black, round, report)
    if colour == "-":
        game["has_colours"] = False
        report.note(NO_COLOURS, white.line)
        report.note(NO_COLOURS, black.line)
    return game


def _can_agree(player: PlayerLine, opponent: PlayerLine, index: int) -> bool:
    own, other = player.cells[index], opponent.cells[index]
    is_empty = not other.opponent and not other.result
    return (
        player is not opponent
        and (other.opponent == player.id or is_empty)
        and own.colour + other.colour not in ("WW", "BB")
        and all(cell.result in _OPPOSITE or cell.result in _UNKNOWN for cell in (own, other))
    )


def _completed(cell: Cell, opponent: str, theirs: Cell) -> Cell:
    colour = {"W": "B", "B": "W"}.get(theirs.colour, cell.colour or "-")
    result = _OPPOSITE.get(theirs.result, cell.result) if cell.result in _UNKNOWN else cell.result
    return Cell(opponent, colour, result)


def _result(white: PlayerLine, black: PlayerLine, round: int, report: Report) -> Fields:
    """Where only one side's mark is a forfeit, the game is one, unless the other has a draw."""
    marks = white.cells[round - 1].result, black.cells[round - 1].result
    if marks[0] in _UNKNOWN:
        if any(marks):
            report.note(RESULT_UNKNOWN, white.line)
        return {"result": None}
    given = meant = "".join(marks)
    if "+" in given or "-" in given:
        meant = given.translate(_AS_PLAYED if "=" in given or "D" in given else _AS_FORFEIT)
    result = RESULT_OF_OUTCOMES[OUTCOME_OF_MARK[meant[0]], OUTCOME_OF_MARK[meant[1]]]
    if meant != given or result in ("1-1", "1-1/2", "1/2-1", "++"):
        report.warn(
            RESULT_READ_AS(
                line=white.line, other=black.line, round=round, marks=" ".join(marks), result=result
            )
        )
    return {"result": result, "rated": _UNRATED.isdisjoint(meant)}
