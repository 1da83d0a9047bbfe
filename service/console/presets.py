"""The kinds of event that a new section starts from, and the games that they may be for."""

from dataclasses import dataclass
from typing import Any

from pairwright.exports.languages import N_
from pairwright.model import presets
from pairwright.model.document import Tournament
from pairwright.model.games import GAMES
from pairwright.model.seeding import seeding_by_strength

# Each game's title and settings, by the name that a form sends.
_GAMES: dict[str, tuple[str, dict[str, Any]]] = {
    **{name: (game.title, {"game": name}) for name, game in GAMES.items() if not game.has_scores},
    **{name: (p.title, {"game": "other", "preset": name}) for name, p in presets.PRESETS.items()},
    **{name: (game.title, {"game": name}) for name, game in GAMES.items() if game.has_scores},
}
GAME_TITLES = {name: title for name, (title, _) in _GAMES.items()}


@dataclass(frozen=True)
class Kind:
    title: str
    about: str
    system: str
    game: str | None = None
    """Left out: the form asks."""
    by_strength: bool = False
    """Whether it is seeded by strength even if it starts without players."""
    without_boards: str | None = None
    """Of a kind for teams: the system for a game in which a team plays as one, as in football."""

    def game_for(self, chosen: str | None) -> str | None:
        """The game that an entry list is to be read for."""
        name = self.game or chosen
        return _GAMES[name][1]["game"] if name else None

    def applied(self, tournament: Tournament, rounds: int | None, game: str | None) -> Tournament:
        """A fixed schedule takes its length from its entrants, whatever `rounds` says."""
        name = self.game or game
        settings = {"system": self.system, **(_GAMES[name][1] if name else {})}
        if self.without_boards and not tournament.teams:
            plays_as_one = tournament.replace(**settings).sides_in_force == "home-away"
            boards = {"matches": {"boards": 4}}
            settings |= {"system": self.without_boards} if plays_as_one else boards
        tournament = tournament.replace(**settings)
        if self.by_strength:
            tournament = tournament.replace(seeding="rating")
        if seeding := tournament.players and seeding_by_strength(tournament.replace(seeding=None)):
            tournament = tournament.replace(seeding=seeding)
        elif self.by_strength and tournament.game_info.has_ranks:
            tournament = tournament.replace(seeding="rank")
        return tournament.replace(total_rounds=rounds if tournament.is_swiss else None)


KINDS = {
    "dutch": Kind(
        N_("Chess Swiss"),
        N_("FIDE's Dutch system and tie-breaks, for rated events."),
        "dutch",
        "chess",
    ),
    "club": Kind(
        N_("Club or school Swiss"),
        N_("Keeps clubmates apart. You choose what matters most."),
        "weighted",
        by_strength=True,
    ),
    "mcmahon": Kind(
        N_("Go McMahon"),
        N_("Starting scores from ranks, with a bar and handicap stones."),
        "mcmahon",
        "go",
    ),
    "go-swiss": Kind(
        N_("Go Swiss"),
        N_("Everyone starts level and plays even games."),
        "weighted",
        "go",
        by_strength=True,
    ),
    "team-swiss": Kind(
        N_("Team Swiss"),
        N_("FIDE's team system, ranked by match points."),
        "team-swiss",
        by_strength=True,
        without_boards="weighted",
    ),
    "league": Kind(
        N_("Team league"),
        N_("Every team meets every other."),
        "round-robin",
        without_boards="round-robin",
    ),
    "round-robin": Kind(
        N_("Round robin"), N_("Everyone meets everyone, by the Berger tables."), "round-robin"
    ),
    "knockout": Kind(
        N_("Knockout"),
        N_("A seeded bracket. One loss and you are out."),
        "knockout",
        by_strength=True,
    ),
    "double-elimination": Kind(
        N_("Double elimination"),
        N_("A bracket with a second chance."),
        "double-elimination",
        by_strength=True,
    ),
}
# Games with home and away sides, or with sets, are mostly played in leagues and groups.
OTHER_GAMES = {
    name: Kind(
        preset.title,
        preset.summary,
        "round-robin" if preset.has_sets or preset.sides != "none" else "weighted",
        name,
    )
    for name, preset in presets.PRESETS.items()
}
ALL_KINDS = KINDS | {str(name): kind for name, kind in OTHER_GAMES.items()}


def fitting(tournament: Tournament) -> str:
    """The kind to offer for an entry list."""
    if tournament.teams:
        return "team-swiss"
    usual = (tournament.game_info.usual_system, tournament.game)
    return next((name for name, k in KINDS.items() if (k.system, k.game) == usual), "club")
