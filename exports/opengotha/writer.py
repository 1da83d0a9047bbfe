"""A Go event as a file that OpenGotha opens."""

from collections.abc import Iterator, Sequence
from itertools import count
from xml.etree import ElementTree

from pairwright.exports.files import Written
from pairwright.exports.opengotha.settings import criteria_of, write_settings
from pairwright.exports.opengotha.teams import write_teams
from pairwright.exports.opengotha.vocabulary import (
    DATA_VERSION,
    FLAG,
    LICENCES,
    MOST_PLAYERS,
    MOST_ROUNDS,
    RANK,
    RESULTS,
    key_of,
)
from pairwright.model.document import Bye, Player, Tournament
from pairwright.model.handicap import handicap_rules
from pairwright.model.history import history_of
from pairwright.model.individual import individual_event
from pairwright.model.mcmahon import ranks
from pairwright.model.names import split_name
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.ratings.rank import Rank

_RESULT_WORDS = {result: word for word, result in RESULTS.items()}

NAMES_CHANGED = Phrase(
    "opengotha-names-changed",
    "OpenGotha needs a surname and a first name that no two players share, "
    "so the names of {players} were added to.",
)
BYES_CHANGED = Phrase(
    "opengotha-byes-changed",
    "OpenGotha knows only absences and one bye a round. Check the scores of {players} there.",
)
SETTINGS_LEFT_OUT = Phrase(
    "opengotha-settings-left-out", "An OpenGotha file has no place for these fields: {fields}."
)


class TooLargeForOpenGotha(Refusal):
    code = "too-large-for-opengotha"
    message = (
        "OpenGotha holds at most {players} players and {rounds} rounds. Export as JSON instead."
    )


class ResultNotInOpenGotha(Refusal):
    code = "result-not-in-opengotha"
    message = "OpenGotha has no result {result}, which {player} has in round {round}. Change it."


def write(tournament: Tournament) -> Written:
    """Players, games, teams and settings. A warning names whatever the format cannot hold."""
    event = individual_event(tournament)
    rounds = tournament.total_rounds or len(tournament.rounds)
    if rounds > MOST_ROUNDS or len(event.players) > MOST_PLAYERS:
        raise TooLargeForOpenGotha(players=MOST_PLAYERS, rounds=MOST_ROUNDS)
    names = _distinct_names(event.players)
    keys = {id: key_of("".join(name)) for id, name in names.items()}
    root = ElementTree.Element("Tournament", dataVersion=str(DATA_VERSION))
    byes = _Byes(tournament, event)
    history = history_of(event)
    rank = ranks(history).tolist()
    ElementTree.SubElement(root, "Players").extend(
        _player(player, names[player.id], rank[history.index[player.id]], byes)
        for player in event.players
    )
    ElementTree.SubElement(root, "Games").extend(list(_games(event, keys)))
    ElementTree.SubElement(root, "ByePlayers").extend(
        ElementTree.Element("ByePlayer", roundNumber=str(round), player=keys[id])
        for round, id in byes.taken.items()
    )
    if tournament.teams:
        write_teams(root, tournament, keys)
    write_settings(root, tournament, event)
    ElementTree.indent(root)
    data = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"
    renamed = [player for player in event.players if names[player.id] != _name_of(player)]
    warnings = _about(NAMES_CHANGED, renamed)
    warnings += _about(BYES_CHANGED, [p for p in event.players if p.id in byes.changed])
    if fields := _left_out(tournament):
        warnings.append(SETTINGS_LEFT_OUT(fields=fields))
    return Written(data, "application/xml", ".xml", warnings)


class _Byes:
    """Our byes as OpenGotha's: its one bye a round, an absence, or nothing."""

    def __init__(self, tournament: Tournament, event: Tournament) -> None:
        self.taken: dict[int, str] = {}
        self.absent: set[tuple[int, str]] = set()
        self.changed: set[str] = set()
        paired = tournament.rounds_paired
        to_come = range(paired + 1, (tournament.total_rounds or MOST_ROUNDS) + 1)
        booked: dict[int, Sequence[Bye]] = {round: event.bookings(round) for round in to_come}
        recorded = {number: round.byes for number, round in enumerate(event.rounds[:paired], 1)}
        # A zero bye in every round to come is how a preliminary registration is read.
        held = [{bye.player for bye in byes if bye.kind == "zero"} for byes in booked.values()]
        self.preliminary = set.intersection(*held) if held else set()
        for round, byes in (recorded | booked).items():
            for bye in sorted(byes, key=lambda bye: bye.kind != "pairing"):
                self._place(round, bye, is_past=round <= paired)

    def _place(self, round: int, bye: Bye, *, is_past: bool) -> None:
        is_exact = bye.points is None
        if bye.kind in ("pairing", "full") and round not in self.taken:
            self.taken[round] = bye.player
        elif bye.kind != "zero" or not (is_past or bye.player in self.preliminary):
            self.absent.add((round, bye.player))
            is_exact = False
        if not is_exact:
            self.changed.add(bye.player)


def _name_of(player: Player) -> tuple[str, str]:
    return split_name(player.shown_name)


def _distinct_names(players: list[Player]) -> dict[str, tuple[str, str]]:
    names, keys = {}, set()
    for player in players:
        surname, first_name = (part or "-" for part in _name_of(player))
        spellings = (first_name if n == 1 else f"{first_name} {n}" for n in count(1))
        first_name = next(name for name in spellings if key_of(surname + name) not in keys)
        keys.add(key_of(surname + first_name))
        names[player.id] = surname, first_name
    return names


def _player(player: Player, name: tuple[str, str], index: int, byes: _Byes) -> ElementTree.Element:
    rank = Rank.from_index(index)
    marks = (
        "0" if player.is_away(round) or (round, player.id) in byes.absent else "1"
        for round in range(1, MOST_ROUNDS + 1)
    )
    attributes = {
        "name": name[0],
        "firstName": name[1],
        "country": player.country,
        "club": player.club,
        "rank": RANK.write(str(rank)),
        "grade": (player.label("grade") or player.rank or str(rank)).upper(),
        "rating": str(round(rank.nominal_rating if player.rating is None else player.rating)),
        "ratingOrigin": "INI" if player.rating is None else "MAN",
        "smmsCorrection": str(player.mcmahon_correction),
        "participating": "".join(marks),
        "registeringStatus": "PRE" if player.id in byes.preliminary else "FIN",
        "egfPin": player.federation_id,
    }
    attributes |= {attribute: player.label(label) for attribute, label in LICENCES.items()}
    return ElementTree.Element("Player", attributes)


def _games(event: Tournament, keys: dict[str, str]) -> Iterator[ElementTree.Element]:
    for number, round in enumerate(event.rounds, 1):
        # Of two games at one table OpenGotha keeps only the last.
        keeps_tables = len({game.table for game in round.games} - {None}) == len(round.games)
        for place, game in enumerate(round.games, 1):
            if game.result not in _RESULT_WORDS:
                white = next(p.shown_name for p in event.players if p.id == game.white)
                raise ResultNotInOpenGotha(result=game.result, player=white, round=number)
            yield ElementTree.Element(
                "Game",
                roundNumber=str(number),
                tableNumber=str(game.table if keeps_tables else place),
                whitePlayer=keys[game.white],
                blackPlayer=keys[game.black],
                handicap=str(game.handicap or 0),
                knownColor=FLAG.write(game.has_colours),
                result=_RESULT_WORDS[game.result],
            )


def _left_out(tournament: Tournament) -> list[str]:
    """The fields in use that change scores or pairings, and that OpenGotha lacks."""
    go, scoring = tournament.go, tournament.scoring
    handicap = handicap_rules(tournament)
    codes = tournament.standings.tiebreaks
    criteria = criteria_of(tournament)
    in_use = {
        "system": not tournament.is_swiss,
        "forced_pairs": tournament.forced_pairs,
        "forbidden_pairs": tournament.forbidden_pairs,
        "virtual_points": tournament.virtual_points,
        "adjustments": tournament.adjustments,
        "scoring": scoring.model_dump(exclude_defaults=True, exclude={"absence", "pairing_bye"}),
        "pairing": tournament.pairing.model_dump(exclude_defaults=True),
        "go.mcmahon.rank_bands": go.mcmahon.rank_bands,
        "go.mcmahon.seed_bands": go.mcmahon.seed_bands,
        "go.mcmahon.seeding": len(go.mcmahon.seeding) > 2,
        "go.handicap.even_from": handicap.cap and go.mcmahon.bar and handicap.even_from != "off",
        "standings.tiebreaks": codes
        and not tournament.teams
        and codes not in (criteria, criteria[1:]),
    }
    if tournament.teams:
        rounds = tournament.rounds
        in_use |= {
            # OpenGotha ranks teams by 2, 1 and 0 match points, from a level start.
            "system": not tournament.is_swiss or _teams_start_apart(tournament),
            "matches": tournament.matches.model_dump(exclude_defaults=True, exclude={"boards"}),
            "teams.away": any(team.away for team in tournament.teams),
            "rounds.byes": any(bye.kind != "zero" for round in rounds for bye in round.byes),
            "rounds.games.result": any(match.result for round in rounds for match in round.games),
        }
    return [field for field, value in in_use.items() if value]


def _teams_start_apart(tournament: Tournament) -> bool:
    return tournament.system == "mcmahon" and tournament.go.mcmahon.pair_by == "mcmahon"


def _about(phrase: Phrase, players: list[Player]) -> list[Notice]:
    if not players:
        return []
    return [phrase(players=[p.shown_name for p in players], ids=[p.id for p in players])]
