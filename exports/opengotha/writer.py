"""A Go event as a file that OpenGotha opens."""

from collections.abc import Iterator, Sequence
from itertools import count
from xml.etree import ElementTree

from pairwright.exports.clubs import short_clubs
from pairwright.exports.countries import two_letters
from pairwright.exports.files import Written, scores_left_out
from pairwright.exports.opengotha.settings import criteria_of, write_settings
from pairwright.exports.opengotha.teams import write_teams
from pairwright.exports.opengotha.vocabulary import (
    DATA_VERSION,
    FLAG,
    LICENCES,
    MOST_BOARDS,
    MOST_PLAYERS,
    MOST_ROUNDS,
    MOST_STONES,
    MOST_TABLES,
    MOST_TEAMS,
    RANK,
    RESULTS,
    key_of,
)
from pairwright.model.document import Bye, Player, Round, Tournament
from pairwright.model.handicap import handicap_rules
from pairwright.model.history import history_of
from pairwright.model.individual import individual_event
from pairwright.model.matches import board_count
from pairwright.model.mcmahon import ranks
from pairwright.model.names import split_name
from pairwright.model.notices import N_, Notice, Phrase, Refusal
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
    "opengotha-settings-left-out", "An OpenGotha file has no place for these: {settings_words}."
)
CLUBS_SHORTENED = Phrase(
    "opengotha-clubs-shortened",
    "OpenGotha keeps four characters of a club, so these were shortened: {clubs}.",
)
COUNTRIES_LEFT_OUT = Phrase(
    "opengotha-countries-left-out",
    "OpenGotha takes only two-letter countries, and none is known for that of {players}.",
)
TABLES_RENUMBERED = Phrase(
    "opengotha-tables-renumbered",
    "OpenGotha needs a table of its own for each game, from 1 to 1000. "
    "The tables were numbered afresh in these rounds: {rounds}.",
)
UNRATED_GAMES = Phrase(
    "opengotha-unrated-games",
    "OpenGotha has no unrated game, so it will report those of {players} for rating.",
)
HANDICAPS_LOWERED = Phrase(
    "opengotha-handicaps-lowered",
    "OpenGotha allows nine stones at most, and will lower the handicaps of {players}.",
)
ZERO_IGNORED = Phrase(
    "opengotha-zero-ignored",
    "OpenGotha ignores the McMahon zero of a file that it opens. It will count scores from 30k "
    "and not from {zero}, until you set the zero there.",
)


class TooLargeForOpenGotha(Refusal):
    code = "too-large-for-opengotha"
    message = (
        "OpenGotha holds at most {players} players and {rounds} rounds. Export as JSON instead."
    )


class TeamsTooLargeForOpenGotha(Refusal):
    code = "teams-too-large-for-opengotha"
    message = "OpenGotha holds at most {teams} teams of {boards} boards. Export as JSON instead."


class ResultNotInOpenGotha(Refusal):
    code = "result-not-in-opengotha"
    message = "OpenGotha has no result {result}, which {player} has in round {round}. Change it."


def write(tournament: Tournament) -> Written:
    """Players, games, teams and settings. A warning names whatever the format cannot hold."""
    event = individual_event(tournament)
    rounds = tournament.total_rounds or len(tournament.rounds)
    if rounds > MOST_ROUNDS or len(event.players) > MOST_PLAYERS:
        raise TooLargeForOpenGotha(players=MOST_PLAYERS, rounds=MOST_ROUNDS)
    if tournament.teams and (
        len(tournament.teams) > MOST_TEAMS or board_count(tournament) > MOST_BOARDS
    ):
        raise TeamsTooLargeForOpenGotha(teams=MOST_TEAMS, boards=MOST_BOARDS)
    grouped = (club for group in tournament.go.opengotha.club_groups.values() for club in group)
    clubs = short_clubs([*(player.club for player in event.players), *grouped])
    names = _distinct_names(event.players)
    keys = {id: key_of("".join(name)) for id, name in names.items()}
    root = ElementTree.Element("Tournament", dataVersion=str(DATA_VERSION))
    byes = _Byes(tournament, event)
    history = history_of(event)
    rank = ranks(history).tolist()
    ElementTree.SubElement(root, "Players").extend(
        _player(player, names[player.id], clubs[player.club], rank[history.index[player.id]], byes)
        for player in event.players
    )
    ElementTree.SubElement(root, "Games").extend(list(_games(event, keys)))
    ElementTree.SubElement(root, "ByePlayers").extend(
        ElementTree.Element("ByePlayer", roundNumber=str(round), player=keys[id])
        for round, id in byes.taken.items()
    )
    if tournament.teams:
        write_teams(root, tournament, keys)
    write_settings(root, tournament, event, clubs)
    ElementTree.indent(root)
    data = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"
    renamed = [player for player in event.players if names[player.id] != _name_of(player)]
    warnings = _about(NAMES_CHANGED, renamed)
    warnings += _about(BYES_CHANGED, [p for p in event.players if p.id in byes.changed])
    if shortened := [f"{club} → {short}" for club, short in clubs.items() if len(club) > 4]:
        warnings.append(CLUBS_SHORTENED(clubs=shortened))
    if lost := _left_out(tournament):
        words = list(dict.fromkeys(lost.values()))
        warnings.append(SETTINGS_LEFT_OUT(fields=[*lost], settings_words=words))
    return Written(data, "application/xml", ".xml", warnings + _changes(event))


def _changes(event: Tournament) -> list[Notice]:
    """What OpenGotha will make of players and games that it cannot hold as they are."""
    games = [game for round in event.rounds for game in round.games]
    concerned = {
        COUNTRIES_LEFT_OUT: {p.id for p in event.players if p.country and not _country(p)},
        UNRATED_GAMES: {id for game in games if not game.rated for id in (game.white, game.black)},
        HANDICAPS_LOWERED: {game.black for game in games if (game.handicap or 0) > MOST_STONES},
    }
    warnings = [
        warning
        for phrase, ids in concerned.items()
        for warning in _about(phrase, [player for player in event.players if player.id in ids])
    ]
    warnings += scores_left_out(event)
    numbered = enumerate(event.rounds, 1)
    if rounds := [n for n, r in numbered if any(g.table for g in r.games) and not _keeps_tables(r)]:
        warnings.append(TABLES_RENUMBERED(rounds=rounds))
    if event.pairs_by_mcmahon and event.go.mcmahon.zero != "30k":
        warnings.append(ZERO_IGNORED(zero=event.go.mcmahon.zero))
    return warnings


def _keeps_tables(round: Round) -> bool:
    """OpenGotha keys a game by round × 1000 + table, and of two with one key keeps the last."""
    tables = {game.table for game in round.games if game.table and game.table <= MOST_TABLES}
    return len(tables) == len(round.games)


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


def _country(player: Player) -> str:
    is_code = len(player.country) == 2 and player.country.isascii()
    return player.country if is_code else two_letters(player.country)


def _name_of(player: Player) -> tuple[str, str]:
    """With plain spaces, the only ones that OpenGotha drops from its keys."""
    surname, first_name = split_name(player.shown_name)
    return " ".join(surname.split()), " ".join(first_name.split())


def _distinct_names(players: list[Player]) -> dict[str, tuple[str, str]]:
    names, keys = {}, set()
    for player in players:
        surname, first_name = (part or "-" for part in _name_of(player))
        spellings = (first_name if n == 1 else f"{first_name} {n}" for n in count(1))
        first_name = next(name for name in spellings if key_of(surname + name) not in keys)
        keys.add(key_of(surname + first_name))
        names[player.id] = surname, first_name
    return names


def _player(
    player: Player, name: tuple[str, str], club: str, index: int, byes: _Byes
) -> ElementTree.Element:
    rank = Rank.from_index(index)
    marks = (
        "0" if player.is_away(round) or (round, player.id) in byes.absent else "1"
        for round in range(1, MOST_ROUNDS + 1)
    )
    attributes = {
        "name": name[0],
        "firstName": name[1],
        "country": _country(player),
        "club": club,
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
        keeps_tables = _keeps_tables(round)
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


def _left_out(tournament: Tournament) -> dict[str, str]:
    """The fields in use that change scores or pairings and that OpenGotha lacks, in words too."""
    go, scoring = tournament.go, tournament.scoring
    handicap = handicap_rules(tournament)
    codes, criteria = tournament.standings.tiebreaks, criteria_of(tournament)
    points = scoring.model_dump(exclude_defaults=True, exclude={"absence", "pairing_bye"})
    has_own_order = codes and not tournament.teams and codes not in (criteria, criteria[1:])
    # OpenGotha ranks teams by 2, 1 and 0 match points, from a level start.
    has_own_system = not tournament.is_swiss or (tournament.teams and tournament.pairs_by_mcmahon)
    is_even_at_top = handicap.cap and go.mcmahon.bar and handicap.even_from != "off"
    has_table = handicap.cap and handicap.small_board_table and go.board_size in (9, 13)
    in_use: list[tuple[str, str, object]] = [
        ("system", N_("the pairing system"), has_own_system),
        ("forced_pairs", N_("forced pairs"), tournament.forced_pairs),
        ("forbidden_pairs", N_("forbidden pairs"), tournament.forbidden_pairs),
        ("virtual_points", N_("virtual points"), tournament.virtual_points),
        ("adjustments", N_("bonuses and penalties"), tournament.adjustments),
        ("scoring", N_("the points for results"), points),
        ("pairing", N_("the pairing rules"), tournament.pairing.model_dump(exclude_defaults=True)),
        ("go.mcmahon.rank_bands", N_("McMahon bands"), go.mcmahon.rank_bands),
        ("go.mcmahon.seed_bands", N_("McMahon bands"), go.mcmahon.seed_bands),
        ("go.mcmahon.seeding", N_("a third way to seed groups"), len(go.mcmahon.seeding) > 2),
        ("go.handicap.even_from", N_("even games in the top group"), is_even_at_top),
        ("go.handicap.small_board_table", N_("the handicaps for small boards"), has_table),
        ("standings.tiebreaks", N_("some of the tie-breaks"), has_own_order),
    ]
    if tournament.teams:
        rules = tournament.matches.model_dump(exclude_defaults=True, exclude={"boards"})
        byes = [bye for round in tournament.rounds for bye in round.byes if bye.kind != "zero"]
        awarded = [match for round in tournament.rounds for match in round.games if match.result]
        in_use += [
            ("matches", N_("the rules of matches"), rules),
            ("teams.away", N_("absences of teams"), any(team.away for team in tournament.teams)),
            ("rounds.byes", N_("byes of teams"), byes),
            ("rounds.games.result", N_("results given to whole matches"), awarded),
        ]
    return {field: words for field, words, value in in_use if value}


def _about(phrase: Phrase, players: list[Player]) -> list[Notice]:
    if not players:
        return []
    return [phrase(players=[p.shown_name for p in players], ids=[p.id for p in players])]
