"""Who stands on which line of the bracket. Round 1, once paired, is the record of it."""

from pairwright.model.brackets.layout import bracket_size
from pairwright.model.document import Round, Tournament
from pairwright.model.notices import Refusal
from pairwright.model.seeding import seeded


class NotABracket(Refusal):
    code = "not-a-bracket"
    message = (
        "Round 1 has {count} games and pairing byes, but a bracket opens with 1, 2, 4, 8 and "
        "so on. Add the missing byes, or pair the event from the start."
    )


def drawn_seeds(tournament: Tournament) -> list[str]:
    """Ids from the first seed to the last, whatever has been edited since round 1.

    Round 1 lists its byes, then its games, by seed, so the draw can be read back from it.
    Games without tables were typed in, perhaps in any order: they follow the seeding if they can.
    """
    order = seeded(tournament)
    starters = [entrant.id for entrant in order if not entrant.is_away(1)]
    if not tournament.rounds_paired:
        return starters
    round = tournament.rounds[0]
    byes = [bye.player for bye in round.byes if bye.kind == "pairing"]
    if not byes and _follows(round, starters):
        return starters
    place = {entrant.id: number for number, entrant in enumerate(order)}
    pairs = [sorted((game.white, game.black), key=place.__getitem__) for game in round.games]
    seeds = byes + sorted((id for pair in pairs for id in pair), key=place.__getitem__)
    count = len(byes) + len(pairs)
    if count != bracket_size(2 * count) // 2:
        raise NotABracket(field="rounds[0]", count=count)
    if not all(game.table for game in round.games) and _follows(round, seeds):
        return seeds
    return byes + [pair[0] for pair in pairs] + [pair[1] for pair in reversed(pairs)]


def _follows(round: Round, seeds: list[str]) -> bool:
    """Whether the round's games are those that open the bracket of these seeds."""
    playing = seeds[bracket_size(len(seeds)) - len(seeds) :]
    expected = {frozenset(pair) for pair in zip(playing, reversed(playing), strict=True)}
    return expected == {frozenset((game.white, game.black)) for game in round.games}
