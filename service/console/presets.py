"""The kinds of event that a new section starts from."""

from dataclasses import dataclass
from typing import Any

from pairwright.exports.languages import N_
from pairwright.model.document import Tournament
from pairwright.model.seeding import seeding_by_strength


@dataclass(frozen=True)
class Preset:
    title: str
    about: str
    settings: dict[str, Any]

    def applied(self, tournament: Tournament, rounds: int | None) -> Tournament:
        """A fixed schedule takes its length from its entrants, whatever `rounds` says."""
        settings = dict(self.settings)
        if tournament.teams:
            settings.pop("matches", None)
        tournament = tournament.replace(**settings)
        if tournament.players and not tournament.seeding:
            tournament = tournament.replace(seeding=seeding_by_strength(tournament))
        return tournament.replace(total_rounds=rounds if tournament.is_swiss else None)


PRESETS = {
    "dutch": Preset(
        N_("Chess Swiss"),
        N_("FIDE's Dutch system and tie-breaks, for rated events."),
        {"game": "chess", "system": "dutch"},
    ),
    "club": Preset(
        N_("Club or school Swiss"),
        N_("Keeps clubmates apart. You choose what matters most."),
        {"system": "weighted", "seeding": "rating"},
    ),
    "mcmahon": Preset(
        N_("Go McMahon"),
        N_("Starting scores from ranks, with a bar and handicap stones."),
        {"game": "go", "system": "mcmahon"},
    ),
    "go-swiss": Preset(
        N_("Go Swiss"),
        N_("Everyone starts level and plays even games."),
        {"game": "go", "system": "weighted", "seeding": "rank"},
    ),
    "team-swiss": Preset(
        N_("Team Swiss"),
        N_("FIDE's team system, ranked by match points."),
        {"system": "team-swiss", "seeding": "rating", "matches": {"boards": 4}},
    ),
    "league": Preset(
        N_("Team league"),
        N_("Every team meets every other."),
        {"system": "round-robin", "matches": {"boards": 4}},
    ),
    "round-robin": Preset(
        N_("Round robin"),
        N_("Everyone meets everyone, by the Berger tables."),
        {"system": "round-robin"},
    ),
    "knockout": Preset(
        N_("Knockout"),
        N_("A seeded bracket. One loss and you are out."),
        {"system": "knockout", "seeding": "rating"},
    ),
    "double-elimination": Preset(
        N_("Double elimination"),
        N_("A bracket with a second chance."),
        {"system": "double-elimination", "seeding": "rating"},
    ),
}


def fitting(tournament: Tournament) -> str:
    """The preset to offer for an entry list."""
    if tournament.teams:
        return "team-swiss"
    return "mcmahon" if tournament.game == "go" else "dutch"
