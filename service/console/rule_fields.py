"""The settings of a section as forms, each field named by its path in the document."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pairwright.exports.languages import N_
from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS, Tournament
from pairwright.model.document.base import MAX_BOARDS, MAX_TABLE
from pairwright.model.settings import SETTINGS
from pairwright.service.console.forms import Field
from pairwright.service.console.labels import GAMES, SYSTEMS


@dataclass(frozen=True)
class Topic:
    title: str
    about: str
    fields: list[Field]
    part: str = ""
    """The path of a part that is left out when the first field is blank."""


_AS_A_WIN = N_("Blank: as a win.")
_A_SCORE = N_("For the tie-breaks, such as 2-0.")
_DEFAULT = N_("The system's default")

TABLE_FIELDS = [
    Field("tables.first", N_("First table"), "whole", most=MAX_TABLE),
    Field("tables.last", N_("Last table"), "whole", N_("Blank: no limit."), most=MAX_TABLE),
    Field(
        "tables.excluded",
        N_("Tables not to use"),
        "wholes",
        N_("Numbers with commas between them."),
        most=MAX_TABLE,
    ),
]

_BASICS = Topic(
    N_("Basics"),
    N_("Rounds that are already paired stay as they are."),
    [
        Field("name", N_("Name of the section"), required=True),
        Field("game", N_("Game"), "choice", choices=GAMES),
        Field("system", N_("Pairing system"), "choice", choices=SYSTEMS),
        Field("total_rounds", N_("Rounds"), "whole", N_("Blank: open-ended."), most=MAX_ROUNDS),
        Field(
            "sides",
            N_("Sides"),
            "choice",
            N_("Pairing evens out colours, or games at home."),
            {
                "": N_("As usual in the game"),
                "none": N_("They do not matter"),
                "home-away": N_("Home and away"),
                "colours": N_("Colours"),
            },
        ),
        Field(
            "initial_colour",
            N_("Top seed's colour in round 1"),
            "choice",
            choices={"": _DEFAULT, "white": N_("White"), "black": N_("Black")},
        ),
    ],
)

_PAIRING = Topic(
    N_("Pairing"),
    N_("These apply from the next round on."),
    [
        Field(
            "pairing.within_group",
            N_("Within a score group"),
            "choice",
            N_("Who meets whom, shown for a group of eight."),
            {
                "slide": N_("Slide: 1 meets 5"),
                "fold": N_("Fold: 1 meets 8"),
                "adjacent": N_("Adjacent: 1 meets 2"),
                "random": N_("By lot"),
            },
        ),
        Field(
            "pairing.rematches",
            N_("Rematches"),
            "choice",
            choices={
                "never": N_("Never"),
                "unless-impossible": N_("Only if there is no other way"),
            },
        ),
        Field(
            "pairing.colour_limits",
            N_("Colour limits"),
            "choice",
            N_("No colour three times running, nor three times more than the other. On in chess."),
            {
                "": _DEFAULT,
                "on": N_("On"),
                "except-last-round": N_("On, but for the last round"),
                "off": N_("Off"),
            },
        ),
        Field("schedule.cycles", N_("Cycles"), "whole", N_("2 is a double round robin."), most=8),
        Field(
            "schedule.swap_last_rounds",
            N_("Swap the last two rounds of the first cycle"),
            "tick",
            N_("FIDE does so, to spare everyone one colour three times running."),
        ),
        Field("schedule.third_place", N_("Match for third place"), "tick"),
        Field(
            "schedule.grand_final_reset",
            N_("Second final"),
            "tick",
            N_("Played if the unbeaten finalist loses the first."),
        ),
        Field(
            "pairing.pending_as_draw",
            N_("Pair while games are unfinished"),
            "tick",
            N_("They count as draws for the pairing only."),
        ),
        Field(
            "pairing.look_ahead",
            N_("Look ahead"),
            "tick",
            N_("In a small section, choose a round that leaves the later ones pairable."),
        ),
        Field(
            "pairing.baku",
            N_("Baku acceleration"),
            "tick",
            N_("The top half gets virtual points in the early rounds, so leaders meet sooner."),
        ),
    ],
)

_SCORING = Topic(
    N_("Scoring"),
    N_("What one game is worth. In a team event, one board."),
    [
        Field("scoring.win", N_("Win"), "points"),
        Field("scoring.draw", N_("Draw"), "points"),
        Field("scoring.loss", N_("Loss"), "points"),
        Field("scoring.pairing_bye", N_("Pairing bye"), "points", _AS_A_WIN),
        Field("scoring.half_bye", N_("Half-point bye"), "points", N_("Blank: as a draw.")),
        Field("scoring.forfeit_win", N_("Win by forfeit"), "points", _AS_A_WIN),
        Field("scoring.absence", N_("A round away"), "points", N_("Blank: nothing.")),
        Field(
            "scoring.late_entry",
            N_("A round before a late entry"),
            "points",
            N_("Blank: as a round away."),
        ),
        Field("scoring.bye_score", N_("Score of a bye"), "score", _A_SCORE),
        Field("scoring.forfeit_score", N_("Score of a win by forfeit"), "score", _A_SCORE),
    ],
)

_MCMAHON = Topic(
    N_("McMahon"),
    N_("Each player starts on a score that follows from their rank."),
    [
        Field("go.mcmahon.bar", N_("Bar"), "rank", N_("All from this rank up start level.")),
        Field("go.mcmahon.floor", N_("Floor"), "rank", N_("All from this rank down start level.")),
        Field("go.mcmahon.zero", N_("Rank that starts on zero"), "rank"),
        Field(
            "go.mcmahon.rank_bands",
            N_("Bands"),
            "ranks",
            N_("The weakest rank of each band. Blank: every rank is a band."),
        ),
        Field(
            "go.mcmahon.seed_bands",
            N_("Bands of seeds"),
            "wholes",
            N_("Instead of ranks: the last seed of each band."),
            most=MAX_PLAYERS,
        ),
        Field("go.mcmahon.absence", N_("A round away"), "points", N_("Blank: as a draw.")),
        Field(
            "go.mcmahon.pair_by",
            N_("Pair by"),
            "choice",
            choices={"mcmahon": N_("McMahon score"), "wins": N_("Number of wins")},
        ),
        Field(
            "go.preset",
            N_("Way of pairing"),
            "choice",
            choices={"standard": N_("Criteria in order"), "opengotha": N_("OpenGotha's weights")},
        ),
    ],
)

_HANDICAP = Topic(
    N_("Handicap and komi"),
    N_("Stones are the difference less the correction. The weaker player has Black."),
    [
        Field(
            "go.handicap.cap",
            N_("Most stones"),
            "whole",
            N_("0: even games. Blank: 9 in McMahon, else even games."),
            least=0,
            most=30,
        ),
        Field(
            "go.handicap.correction", N_("Correction"), "whole", N_("Blank: 1."), least=-1, most=9
        ),
        Field(
            "go.handicap.basis",
            N_("Difference in"),
            "choice",
            choices={"": _DEFAULT, "rank": N_("Rank"), "mcmahon": N_("McMahon score")},
        ),
        Field(
            "go.handicap.threshold",
            N_("Threshold"),
            "rank",
            N_("Stronger players count as this rank."),
        ),
        Field("go.komi", N_("Komi in an even game"), "points"),
        Field("go.handicap.komi", N_("Komi in a handicap game"), "points", N_("Blank: 0.5.")),
        Field("go.board_size", N_("Board size"), "whole", least=2, most=99),
    ],
)

_CLOCK = Topic(
    N_("Clock"),
    N_("The EGD table works out its adjusted time from these."),
    [
        Field("go.clock.main_minutes", N_("Basic time, in minutes"), "whole", least=0, most=9999),
        Field(
            "go.clock.overtime",
            N_("Overtime"),
            "choice",
            choices={
                "": N_("No overtime"),
                "byo-yomi": N_("Byo-yomi"),
                "canadian": N_("Canadian"),
                "fischer": N_("Fischer"),
            },
        ),
        Field(
            "go.clock.seconds",
            N_("Seconds"),
            "whole",
            N_("Of one period, or the increment."),
            least=0,
            most=9999,
        ),
        Field("go.clock.moves", N_("Moves in a Canadian period"), "whole", most=999),
    ],
    part="go.clock",
)

_MATCHES = Topic(
    N_("Matches"),
    N_("How two teams meet, and what a match is worth."),
    [
        Field("matches.boards", N_("Boards"), "whole", most=MAX_BOARDS),
        Field(
            "matches.colours",
            N_("Colours down the boards"),
            help=N_("The first team's, as W and B. The pattern repeats."),
        ),
        Field(
            "matches.primary",
            N_("Rank teams by"),
            "choice",
            choices={"match-points": N_("Match points"), "game-points": N_("Game points")},
        ),
        Field("matches.win", N_("Win"), "points"),
        Field("matches.draw", N_("Draw"), "points"),
        Field("matches.loss", N_("Loss"), "points"),
        Field("matches.league", N_("Balance home and away"), "tick"),
    ],
)

_RANKING = Topic(
    N_("Standings and ratings"),
    N_("What happens when the tie-breaks run out, and how ratings change."),
    [
        Field(
            "standings.ties",
            N_("Remaining ties"),
            "choice",
            choices={"shared": N_("Share the place"), "lots": N_("Draw lots")},
        ),
        Field(
            "standings.edition",
            N_("FIDE's tie-break rules of"),
            "choice",
            choices={2026: "2026", 2024: "2024"},
        ),
        Field(
            "standings.early_withdrawals",
            N_("Games of someone who leaves early"),
            "choice",
            N_("Early means before playing half of their games."),
            {
                "": N_("As usual in the game"),
                "annulled": N_("Are annulled"),
                "counted": N_("Are counted"),
            },
        ),
        Field(
            "ratings.speed",
            N_("Rated as"),
            "choice",
            choices={
                "": N_("By the time control"),
                "standard": N_("Standard"),
                "rapid": N_("Rapid"),
                "blitz": N_("Blitz"),
            },
        ),
        Field(
            "standings.unrated_as",
            N_("The unrated count as"),
            "whole",
            N_("A rating, for tie-breaks that need one."),
            least=0,
            most=4000,
        ),
        Field(
            "ratings.method",
            N_("Rating system"),
            "choice",
            choices={"": N_("As usual in the game"), "fide": "FIDE", "elo": "Elo"},
        ),
        Field(
            "ratings.tournament_class",
            N_("EGF class"),
            "choice",
            choices={name: name for name in "ABCD"},
        ),
    ],
)

_VENUE = Topic(
    N_("Venue"),
    N_("For sheets and rating reports. Without tables of its own, a section shares the event's."),
    [
        Field("details.city", N_("City")),
        Field("details.country", N_("Country")),
        Field("details.start_date", N_("First day"), help=N_("As 2027-04-23.")),
        Field("details.end_date", N_("Last day"), help=N_("As 2027-04-23.")),
        Field("details.chief_arbiter", N_("Chief arbiter")),
        Field("details.time_control", N_("Time control")),
        *TABLE_FIELDS,
    ],
)

_TOPICS = (_BASICS, _PAIRING, _SCORING, _MCMAHON, _HANDICAP, _CLOCK, _MATCHES, _RANKING, _VENUE)
FIELDS = {field.name: field for topic in _TOPICS for field in topic.fields}

# Beyond what the table of systems says, when a setting has a bearing.
_BEARS: dict[str, Callable[[Tournament], bool]] = {
    "game": lambda t: not t.preset,
    "sides": lambda t: t.game_info.sides == "none",
    "initial_colour": lambda t: t.has_colours,
    "pairing.colour_limits": lambda t: t.has_colours,
    "pairing.look_ahead": lambda t: t.is_swiss,
    "pairing.within_group": lambda t: not t.system_info.has_mcmahon_scores,
    "schedule.swap_last_rounds": lambda t: t.has_colours,
    "matches.colours": lambda t: t.has_colours,
    "scoring.bye_score": lambda t: t.game_info.has_scores,
    "scoring.forfeit_score": lambda t: t.game_info.has_scores,
    "standings.edition": lambda t: t.game_info.follows_fide,
    "standings.early_withdrawals": lambda t: t.system_info.is_round_robin,
    "ratings.speed": lambda t: t.game_info.follows_fide,
    "ratings.method": lambda t: not t.game_info.has_ranks,
    "ratings.tournament_class": lambda t: t.game_info.has_ranks,
}


def _bears(path: str, tournament: Tournament) -> bool:
    is_honoured = path not in SETTINGS or path in tournament.system_info.honours
    return is_honoured and (path not in _BEARS or _BEARS[path](tournament))


def topics(tournament: Tournament, *, is_of_teams: bool) -> dict[str, Topic]:
    """Those that bear on this section, each with only the settings that do."""
    found = {
        "basics": _BASICS,
        "mcmahon": tournament.system_info.has_mcmahon_scores and _MCMAHON,
        "handicap": tournament.game_info.has_handicaps and _HANDICAP,
        "clock": tournament.game_info.has_ranks and _CLOCK,
        "matches": is_of_teams and _MATCHES,
        "pairing": _PAIRING,
        "scoring": _SCORING,
        "ranking": _RANKING,
        "venue": _VENUE,
    }
    return {
        name: replace(topic, fields=[f for f in topic.fields if _bears(f.name, tournament)])
        for name, topic in found.items()
        if topic
    }
