"""The pages of a section. Those that a club night can do without wait in a menu."""

from pairwright.exports.languages import N_
from pairwright.model.document import Tournament

Links = dict[str, str]
"""By the page's address within the section, its title in English."""


def tabs(tournament: Tournament, *, is_of_teams: bool) -> Links:
    return _offered(
        {
            "players": N_("Teams") if is_of_teams else N_("Players"),
            "seeding": N_("Seeding"),
            "rounds": N_("Rounds"),
            "bracket": tournament.system_info.is_knockout and N_("Bracket"),
            "standings": N_("Standings"),
            "rules": N_("Rules"),
            "files": N_("Print and export"),
        }
    )


def further(tournament: Tournament) -> Links:
    has_begun, is_knockout = tournament.rounds_paired > 0, tournament.system_info.is_knockout
    has_titles = tournament.game_info.follows_fide and any(p.title for p in tournament.players)
    return _offered(
        {
            "prizes": N_("Prizes"),
            "norms": has_titles and N_("Title norms"),
            "compare": tournament.is_swiss and N_("Compare"),
            "next-phase": has_begun and not is_knockout and N_("Next phase"),
            "simulate": N_("Simulate"),
            "audit.pdf": has_begun and N_("Audit of the pairings"),
        }
    )


def _offered(links: dict[str, str | bool]) -> Links:
    return {address: title for address, title in links.items() if isinstance(title, str)}
