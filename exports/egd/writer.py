"""A Go event as the table that the European Go Database takes for rating."""

import re
from fractions import Fraction

from anyascii import anyascii

from pairwright.exports.clubs import short_clubs
from pairwright.exports.countries import two_letters
from pairwright.exports.files import Written, scores_left_out
from pairwright.model.document import Entrant, Player, Tournament
from pairwright.model.history import WHITE, History, Ints, history_of
from pairwright.model.individual import individual_event
from pairwright.model.mcmahon import main_totals, mcmahon_points
from pairwright.model.names import split_name
from pairwright.model.notices import N_, Notice, Phrase, Refusal
from pairwright.model.outcomes import Outcome
from pairwright.model.points import as_number
from pairwright.model.standings import Row, standings
from pairwright.ratings.rank import Rank

_TIEBREAK_COLUMNS = 3
# OpenGotha reads the place, the name and the club by their columns.
_PLACE_WIDTH, _NAME_WIDTH, _CLUB_WIDTH = 4, 30, 4
# Past Latin Extended-B, but for the block of Vietnamese letters and punctuation.
_OTHER_SCRIPT = re.compile(r"[^\x00-\u036f\u1e00-\u1eff\u2000-\u206f]")

TRANSLITERATED = Phrase(
    "egd-transliterated",
    "An EGD table takes Latin letters only. Check how it spells the names of {players}.",
)
COUNTRY_UNKNOWN = Phrase(
    "egd-country-unknown", "The country of {players} is not known, so they are listed under XX."
)
TAGS_MISSING = Phrase(
    "egd-tags-missing", "The EGD asks for more about the event. Fill in: {missing_words}."
)
CLASS_NOT_MET = Phrase(
    "egd-class-not-met",
    "These time limits do not make a class {stated} event. Check the class or the clock.",
)
NAMES_CUT = Phrase(
    "egd-names-cut", "An EGD table has 30 letters for a name. Those of {players} were cut short."
)


class ResultPending(Refusal):
    code = "egd-result-pending"
    message = "The game of {player} in round {round} has no result. Enter it, then export again."


class RankNeeded(Refusal):
    code = "egd-rank-needed"
    message = "An EGD table is for Go players with ranks, and {player} has none. Give them one."


class NothingToRate(Refusal):
    code = "egd-nothing-to-rate"
    message = "No game has been played yet. Export the EGD table once the results are in."


def write(tournament: Tournament) -> Written:
    """Plain ASCII, with colour and handicap on every game. A team event lists its boards.

    A game that is not to be rated, such as one won by default, is written as a round without an
    opponent. Those who never had an opponent or a bye are left out.
    """
    event = _from_zero(individual_event(tournament))
    history = history_of(event)
    table = standings(event)
    is_listed = (history.outcome <= Outcome.FULL_BYE).sum(axis=0) > 0
    rows = [row for row in table.rows if is_listed[history.index[row.id]]]
    if not history.played.any():
        raise NothingToRate
    entrants = [history.entrants[history.index[row.id]] for row in rows]
    points = mcmahon_points(history) if table.score == "MMS" else history.points
    results = _results(history, points, [row.id for row in rows])
    clubs = short_clubs(map(_club, entrants))
    body = [
        [str(place), *_identity(entrant, event, clubs), *_scores(row), *cells, _pin(entrant)]
        for place, (entrant, row, cells) in enumerate(zip(entrants, rows, results, strict=True), 1)
    ]
    lines = [f"; {tag}[{_tag_text(value)}]" for tag, value in _tags(tournament).items()]
    text = "\n".join([*lines, ";", *_aligned(body), ""])
    return Written(text.encode("ascii"), "text/plain", ".h9", _warnings(tournament, entrants))


def _from_zero(event: Tournament) -> Tournament:
    """Scores counted from 30 kyu. OpenGotha takes a minus sign for the start of the results."""
    go = event.go.replace(mcmahon=event.go.mcmahon.replace(zero="30k"))
    is_below = event.pairs_by_mcmahon and (main_totals(history_of(event)) < 0).any()
    return event.model_copy(update={"go": go}) if is_below else event


def _tags(tournament: Tournament) -> dict[str, str]:
    details, clock = tournament.details, tournament.go.clock
    tags = {
        "CL": tournament.ratings.tournament_class,
        "EV": tournament.name,
        "PC": f"{_country(details.country)}, {details.city}",
        "DT": f"{details.start_date},{details.end_date or details.start_date}",
        "HA": "h9",
        "KM": str(as_number(tournament.go.komi)),
    }
    return tags | ({"TM": str(clock.adjusted_minutes)} if clock else {})


def _tag_text(text: str) -> str:
    return " ".join(anyascii(text).translate(str.maketrans("[];", "(),")).split())


def _word(text: str) -> str:
    """One token: blanks would shift the columns, and `;` or `|` would end the line."""
    return "_".join(re.sub(r"[^\w.'-]", " ", anyascii(text)).split())


def _country(country: str) -> str:
    return two_letters(country) or "XX"


def _club(entrant: Entrant) -> str:
    return " ".join(re.findall("[A-Za-z0-9]+", anyascii(entrant.club)))


def _name(entrant: Entrant) -> str:
    return " ".join(_word(part) or "-" for part in split_name(entrant.shown_name))


def _identity(entrant: Entrant, event: Tournament, clubs: dict[str, str]) -> list[str]:
    rank = entrant.rank
    if not rank and entrant.rating is not None and event.game_info.has_ranks:
        rank = str(Rank.from_rating(entrant.rating))
    if not rank:
        raise RankNeeded(player=entrant.shown_name, ids=[entrant.id])
    surname, first_name = _name(entrant).split(" ")
    name = f"{surname[: _NAME_WIDTH - 1 - min(len(first_name), 8)]} {first_name}"[:_NAME_WIDTH]
    club = clubs[_club(entrant)].replace(" ", "_") or "xxxx"
    return [name, f"{_word(rank):>3}", _country(entrant.country), club.ljust(_CLUB_WIDTH)]


def _scores(row: Row) -> list[str]:
    values = [row.score, *list(row.tiebreaks.values())[:_TIEBREAK_COLUMNS]]
    return [str(as_number(round(max(value or Fraction(0), Fraction(0)), 2))) for value in values]


def _pin(entrant: Entrant) -> str:
    pin = entrant.federation_id if isinstance(entrant, Player) else ""
    return f"|{pin}" if re.fullmatch("[0-9]{8}", pin) else ""


def _results(history: History, points: Ints, ids: list[str]) -> list[list[str]]:
    place = {history.index[id]: number for number, id in enumerate(ids, 1)}
    win, loss = history.values[[Outcome.WIN, Outcome.LOSS]].tolist()
    unrated = {
        (row, history.index[id])
        for row, round in enumerate(history.tournament.rounds)
        for game in round.games
        if not game.rated
        for id in (game.white, game.black)
    }

    def result(row: int, entrant: int) -> str:
        cell = row, entrant
        if history.outcome[cell] == Outcome.PENDING:
            raise ResultPending(player=history.entrants[entrant].shown_name, round=row + 1)
        sign = "+" if points[cell] >= win else "=" if points[cell] > loss else "-"
        if not history.played[cell] or cell in unrated:
            return f"0{sign}"
        game = f"{place[history.opponent[cell]]}{sign}"
        if not history.colour[cell]:
            return f"{game}/{history.handicap[cell]}" if history.handicap[cell] else game
        return f"{game}/{'w' if history.colour[cell] == WHITE else 'b'}{history.handicap[cell]}"

    return [[result(row, entrant) for row in range(history.rounds)] for entrant in place]


def _aligned(rows: list[list[str]]) -> list[str]:
    """The name to the left of its column, all else to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widths[:2] = _PLACE_WIDTH, _NAME_WIDTH
    return [
        " ".join(
            cell.ljust(width) if column == 1 else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def _warnings(tournament: Tournament, entrants: list[Entrant]) -> list[Notice]:
    concerned = {
        TRANSLITERATED: [e for e in entrants if _OTHER_SCRIPT.search(e.shown_name)],
        NAMES_CUT: [e for e in entrants if len(_name(e)) > _NAME_WIDTH],
        COUNTRY_UNKNOWN: [e for e in entrants if _country(e.country) == "XX"],
    }
    warnings = [
        phrase(players=[e.shown_name for e in found], ids=[e.id for e in found])
        for phrase, found in concerned.items()
        if found
    ]
    warnings += scores_left_out(tournament)
    details, go = tournament.details, tournament.go
    given = (
        ("name", N_("the event's name"), tournament.name),
        ("details.country", N_("its country"), two_letters(details.country)),
        ("details.city", N_("its town"), details.city),
        ("details.start_date", N_("its first day"), details.start_date),
        ("go.clock", N_("the clock settings"), go.clock),
    )
    if missing := {field: words for field, words, value in given if not value}:
        warnings.append(TAGS_MISSING(fields=[*missing], missing_words=[*missing.values()]))
    stated = tournament.ratings.tournament_class
    # The letters run from the slowest class to the fastest, and then to online play.
    if go.clock and (go.clock.egf_class(online=go.online or stated == "D") or "Z") > stated:
        warnings.append(CLASS_NOT_MET(stated=stated))
    return warnings
