"""The pairing output of JaVaFo and bbpPairings: a count, then `white black` lines."""

import re

from pairwright.exports.text import ascii_view, decode, split_lines
from pairwright.model.document import Bye, Game, Round, Tournament
from pairwright.model.notices import Refusal
from pairwright.model.pairing import Pairing
from pairwright.model.seeding import seeded
from pairwright.model.systems import SYSTEMS

_NUMBERS = re.compile(r"[0-9]{1,9}(\s+[0-9]{1,9})?")


class BadPairsLine(Refusal):
    code = "bad-pairs-line"
    message = (
        "Line {line} of the pairs is not two starting numbers of this event, or a number and 0. "
        "Check that the pairs belong to this event."
    )


class PairsMiscounted(Refusal):
    code = "pairs-miscounted"
    message = "The pairs announce {announced} lines, and have {found}. Check that none was lost."


def recognises(data: bytes) -> bool:
    """By its first line. That may be a bare number in a TRF too, but a TRF has player lines."""
    text = ascii_view(data).lstrip()
    starts_with_numbers = re.match(rb"[0-9]+([ \t]+[0-9]+)?[ \t]*([\r\n]|$)", text)
    return bool(starts_with_numbers) and not re.search(rb"[\r\n]001 ", text)


def read_pairs(data: bytes, tournament: Tournament) -> Round:
    """The first line, with the count, may be left out."""
    ids = {number: id for id, number in starting_numbers(tournament).items()}
    texts = (text.strip() for text in split_lines(decode(data)[0]))
    lines = [(line, text) for line, text in enumerate(texts, 1) if text]
    announced = None
    if lines and _NUMBERS.fullmatch(lines[0][1]) and lines[0][1].isdigit():
        announced = int(lines.pop(0)[1])
    games, byes = [], []
    for line, text in lines:
        match [*map(int, text.split())] if _NUMBERS.fullmatch(text) else []:
            case [number, 0] | [0, number] if number in ids:
                byes.append(Bye(player=ids[number], kind="pairing"))
            case [white, black] if white in ids and black in ids and white != black:
                games.append(Game(white=ids[white], black=ids[black]))
            case _:
                raise BadPairsLine(field="pairing", line=line)
    if announced not in (None, len(lines)):
        raise PairsMiscounted(field="pairing", announced=announced, found=len(lines))
    return Round.model_construct(games=games, byes=byes)


def pairs_text(tournament: Tournament, pairing: Pairing) -> str:
    """The pairing bye comes last, as `number 0`. Those who are absent do not appear."""
    number = starting_numbers(tournament)
    lines = [f"{number[game.white]} {number[game.black]}" for game in pairing.games]
    # Whoever rests in a round robin is listed in the same way, as gacrux does.
    listed = ("pairing", "zero") if SYSTEMS[pairing.system].is_round_robin else ("pairing",)
    lines += [f"{number[bye.player]} 0" for bye in pairing.byes if bye.kind in listed]
    return "".join(f"{line}\n" for line in (len(lines), *lines))


def starting_numbers(tournament: Tournament) -> dict[str, int]:
    """The ids themselves where all could be starting ranks, as in a TRF; else the seeding."""
    ids = [entrant.id for entrant in tournament.entrants]
    if all(id.isascii() and id.isdigit() and len(id) <= 4 and id[0] != "0" for id in ids):
        return {id: int(id) for id in ids}
    return {entrant.id: number for number, entrant in enumerate(seeded(tournament), 1)}
