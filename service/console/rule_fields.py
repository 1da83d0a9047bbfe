"""The settings of a section as forms, each field named by its path in the document."""

from dataclasses import dataclass

from pairwright.exports.languages import N_
from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS, Tournament
from pairwright.model.document.base import MAX_BOARDS
from pairwright.model.document.pairing_rules import MAX_WEIGHT
from pairwright.service.console.forms import Field
from pairwright.service.console.labels import CRITERIA, GAMES, SYSTEMS
from pairwright.service.console.pages.events import TABLE_FIELDS


@dataclass(frozen=True)
class Topic:
    title: str
    about: str
    fields: list[Field]


_AS_A_WIN = N_("Blank: as a win.")
_DEFAULT = N_("The system's default")

_BASICS = Topic(
    N_("Basics"),
    N_("Rounds that are already paired stay as they are."),
    [
        Field("name", N_("Name of the section"), required=True),
        Field("game", N_("Game"), "choice", choices=GAMES),
        Field("system", N_("Pairing system"), "choice", choices=SYSTEMS),
        Field("total_rounds", N_("Rounds"), "whole", N_("Blank: open-ended."), most=MAX_ROUNDS),
        Field(
            "initial_colour",
            N_("Top seed's colour in round 1"),
            "choice",
            choices={"": _DEFAULT, "white": N_("White"), "black": N_("Black")},
        ),
    ],
)

_SWISS = [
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
]
_COLOUR_LIMITS = Field(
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
)
_SCHEDULES = {
    "round-robin": [
        Field("schedule.cycles", N_("Cycles"), "whole", N_("2 is a double round robin."), most=8),
        Field(
            "schedule.swap_last_rounds",
            N_("Swap the last two rounds of the first cycle"),
            "tick",
            N_("FIDE does so, to spare everyone one colour three times running."),
        ),
    ],
    "knockout": [Field("schedule.third_place", N_("Match for third place"), "tick")],
    "double-elimination": [
        Field(
            "schedule.grand_final_reset",
            N_("Second final"),
            "tick",
            N_("Played if the unbeaten finalist loses the first."),
        )
    ],
}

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
            choices={"": N_("As usual in the game"), "fide": "FIDE", "elo": "Elo", "gor": "GoR"},
        ),
        Field(
            "ratings.tournament_class",
            N_("EGF class"),
            "choice",
            N_("Only for GoR."),
            {name: name for name in "ABCD"},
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

_ROUND_RANGE = [
    Field("first_round", N_("From round"), "whole", most=MAX_ROUNDS),
    Field("last_round", N_("To round"), "whole", most=MAX_ROUNDS),
]

SEPARATION = [
    Field("label", N_("Shared label")),
    Field(
        "strength",
        N_("May meet"),
        "choice",
        choices={
            "": _DEFAULT,
            "never": N_("Never"),
            "unless-impossible": N_("Only if there is no other way"),
            "up-to-gap": N_("Only to avoid a larger score gap"),
            "off": N_("Freely"),
        },
    ),
    Field("gap", N_("Score gap"), "whole", least=0, most=99),
    *_ROUND_RANGE,
    Field(
        "exempt_leaders",
        N_("Leaders"),
        "choice",
        choices={"": N_("Default"), True: N_("May meet"), False: N_("Are kept apart")},
    ),
]

GROUP_SEEDING = [
    Field(
        "pattern",
        N_("Pattern"),
        "choice",
        choices={
            "": _DEFAULT,
            "slip": N_("Slip: 1 meets 5"),
            "fold": N_("Fold: 1 meets 8"),
            "random": N_("Random: 1 meets any of 5 to 8"),
        },
    ),
    Field(
        "order",
        N_("Order of the group"),
        "choice",
        choices={
            "": _DEFAULT,
            "seed": N_("Seeding"),
            "standings": N_("Standings"),
            "standings-then-rating": N_("Standings, then rating"),
        },
    ),
    *_ROUND_RANGE,
]

LIMIT = [
    Field("at_most", N_("Most games within a club"), "whole", least=0, most=MAX_PLAYERS),
    Field("not_on_top_boards", N_("Top boards without one"), "whole", least=0, most=MAX_PLAYERS),
    Field(
        "spread",
        N_("Spread them"),
        "tick",
        N_("Nobody meets a second clubmate while a clubmate has met none."),
    ),
]


def weight_fields(criteria: list[str]) -> list[Field]:
    return [
        Field(code, CRITERIA.get(code, code), "whole", least=0, most=MAX_WEIGHT)
        for code in criteria
    ]


def has_criteria(tournament: Tournament) -> bool:
    """Whether the organiser may order the criteria and set limits. FIDE's systems fix both."""
    return tournament.system in ("weighted", "mcmahon")


def topics(tournament: Tournament, *, is_of_teams: bool) -> dict[str, Topic]:
    """Those that bear on this section."""
    pairing = _SCHEDULES.get(tournament.system, _SWISS)
    pairing = [_COLOUR_LIMITS, *pairing] if has_criteria(tournament) else pairing
    found = {
        "basics": _BASICS,
        "mcmahon": tournament.system == "mcmahon" and _MCMAHON,
        "handicap": tournament.game == "go" and _HANDICAP,
        "matches": is_of_teams and _MATCHES,
        "pairing": Topic(N_("Pairing"), N_("These apply from the next round on."), pairing),
        "scoring": _SCORING,
        "ranking": _RANKING,
        "venue": _VENUE,
    }
    return {name: topic for name, topic in found.items() if topic}
