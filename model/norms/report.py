"""Who has made a norm, who still can, and who came near."""

from collections.abc import Iterator

from pairwright.model.document import Player, Tournament
from pairwright.model.errors import UnknownPlayer
from pairwright.model.norms.claims import Claim
from pairwright.model.norms.conditions import REQUIREMENTS
from pairwright.model.norms.event import NormEvent, federation_of, title_of
from pairwright.model.norms.tables import Norms, PlayerNorms
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.standings.rounds import last_round, results_missing


class NoNorms(Refusal):
    code = "no-norms"
    message = "Title norms exist only in chess, and this is an event of another game."


NOT_CHECKED = Phrase(
    "norms-not-checked",
    "The event's registration, its arbiter and its hours a day are not checked. The ratings and "
    "titles entered must be those at its start. FIDE confirms a norm.",
)
TIME_UNKNOWN = Phrase(
    "norms-time-unknown",
    "The time control is not given as times. A norm needs at least two hours each for 60 moves.",
)
HOST_UNKNOWN = Phrase(
    "norms-host-unknown",
    "The event's country is not given as a federation's code, such as GER, so no exemption that "
    "depends on it is applied.",
)

# Whoever performs this near a norm, over this many games, is listed without being asked for.
_NEAR_POINTS, _NEAR_GAMES = 50, 5


def norms(
    tournament: Tournament,
    *,
    round: int | None = None,
    player: str | None = None,
    everyone: bool = False,
) -> Norms:
    """The norms as they stand after a round, by default the last one paired.

    Those are listed who have one, can reach one in the last round, or perform near one.
    `player` is the id of the one to list instead, and `everyone` lists all.
    """
    if not tournament.game_info.follows_fide:
        raise NoNorms(field="game")
    round = last_round(tournament, round)
    event = NormEvent(tournament, round)
    if player is not None and player not in event.history.index:
        raise UnknownPlayer(field="player", id=player)
    listed = []
    for each in tournament.players:
        claims = _claims(event, each) if player in (None, each.id) else []
        if each.id == player or (claims and (everyone or any(map(_is_near, claims)))):
            listed.append(
                PlayerNorms(
                    id=each.id,
                    name=each.shown_name,
                    title=title_of(each),
                    federation=federation_of(each),
                    norms=[claim.as_norm() for claim in claims],
                )
            )
    listed.sort(key=lambda each: -max((norm.performance for norm in each.norms), default=0))
    pending = results_missing(tournament, round)
    return Norms(
        round=round,
        provisional=bool(pending),
        warnings=[*pending, *_warnings(event)],
        players=listed,
    )


def _claims(event: NormEvent, player: Player) -> list[Claim]:
    number = event.history.index[player.id]
    games = event.games(number)
    return [
        Claim(event, number, title, games)
        for title, requirement in REQUIREMENTS.items()
        if title_of(player) not in requirement.held_by
        if player.known_sex == "female" or not requirement.for_women
    ]


def _is_near(claim: Claim) -> bool:
    target = claim.seeker.requirement.performance - _NEAR_POINTS
    performs = len(claim.games) >= _NEAR_GAMES and claim.seeker.performance(claim.games) >= target
    return bool(claim.counted or claim.needs or performs)


def _warnings(event: NormEvent) -> Iterator[Notice]:
    tournament = event.tournament
    if not any(check.name == "minutes" for check in event.checks):
        yield TIME_UNKNOWN()
    is_large = tournament.is_swiss and len(event.players) >= 20
    if not event.host and (is_large or tournament.norms.event.startswith("national")):
        yield HOST_UNKNOWN()
    yield NOT_CHECKED()
