"""Every printed sheet and export of a section."""

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.document import Tournament
from pairwright.model.notices import Refusal
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit, sentences
from pairwright.service.events.views import report
from pairwright.service.tasks import parse_options, task_named
from pairwright.service.web.downloads import disposition
from pairwright.service.web.problems import NoSuchRoute

pages = Pages()

_TASKS = ("print", "convert", "standings", "ratings", "prizes", "norms")
# The regions that print on Letter.
_LETTER = ("-us", "-ca", "-mx")

Offers = dict[str, tuple[str, str]]
"""By the address of each file, its title and what it is for."""


@pages.at(f"{SECTION}/files")
def files(visit: Visit) -> Response:
    tournament = visit.tournament
    return visit.render(
        "files.html",
        of_round=_of_round(tournament) if tournament.rounds_paired else {},
        of_results=_of_results(tournament) if visit.section.published.rounds_paired else {},
        exports=_exports(tournament, visit.section.published.rounds_paired > 0),
        paper=paper_of(visit),
    )


@pages.at(f"{SECTION}/losses")
def losses(visit: Visit) -> Response:
    """What a format cannot hold, to be read before the file is handed in."""
    try:
        options = dict(visit.request.query_params)
        notices = report(
            visit.runner, visit.section, "convert", options, visit.stored.event.name
        ).warnings
    except Refusal as refusal:
        notices = sentences(refusal)
    return visit.render("losses.html", notices=notices)


@pages.at(f"{SECTION}/files/{{task}}")
def download(visit: Visit) -> Response:
    """A sheet's warnings, as of letters that cannot be printed, wait for the next page."""
    task = visit.path("task")
    if task not in _TASKS:
        raise NoSuchRoute
    asked = {**visit.request.query_params, "language": visit.language}
    is_sheet = task == "print" or asked.get("format") == "pdf"
    if is_sheet and "paper" in task_named(task).options.model_fields:
        asked["paper"] = paper_of(visit)
    options = parse_options(task, asked).model_dump(exclude_unset=True)
    output = report(visit.runner, visit.section, task, options, visit.stored.event.name)
    visit.flashes = []
    visit.warn(output.warnings if is_sheet else ())
    part = options.get("sheet") or options.get("table") or ("" if task == "convert" else task)
    name = " ".join(filter(None, (visit.section.name, part, asked.get("round"))))
    headers = disposition(name, output.suffix)
    if not is_sheet:
        headers = {key: value.replace("inline", "attachment", 1) for key, value in headers.items()}
    return Response(output.data, headers=headers, media_type=output.media_type)


def paper_of(visit: Visit) -> str:
    first = visit.request.headers.get("accept-language", "").partition(",")[0].lower()
    usual = "letter" if first.endswith(_LETTER) else "a4"
    return visit.query("paper") if visit.query("paper") in ("a4", "letter") else usual


def _of_round(tournament: Tournament) -> Offers:
    offers = {
        "print?sheet=pairings": (N_("Pairings"), N_("By table, for the wall.")),
        "print?sheet=by-name": (N_("Pairings by name"), N_("In alphabetical order.")),
        "print?sheet=slips": (N_("Result slips"), N_("One for each board, to be signed.")),
    }
    if tournament.system_info.is_round_robin:
        offers["print?sheet=schedule"] = (N_("Schedule"), N_("The games of every round."))
    if tournament.teams:
        offers["print?sheet=match-sheets"] = (N_("Match sheets"), N_("One for each match."))
    return offers


def _of_results(tournament: Tournament) -> Offers:
    cross = N_("Wall list") if tournament.game_info.has_ranks else N_("Crosstable")
    offers = {
        "print?sheet=standings": (N_("Standings"), N_("With the tie-breaks.")),
        "print?sheet=crosstable": (cross, N_("Every result of every round.")),
        "print?sheet=ratings": (N_("Rating changes"), N_("From the ratings before the event.")),
    }
    if tournament.teams:
        offers["print?sheet=boards"] = (N_("Boards"), N_("The best players on each board."))
    elif any(player.club for player in tournament.players):
        offers["print?sheet=clubs"] = (N_("Clubs"), N_("The best players of each club."))
    if tournament.prizes.places or tournament.prizes.categories or tournament.prizes.trophies:
        offers["prizes?format=pdf"] = (N_("Prizes"), N_("Sheet for the ceremony"))
    if tournament.system_info.is_knockout:
        offers["print?sheet=bracket"] = (N_("Bracket"), N_("Who meets whom on the way."))
    return offers


def _exports(tournament: Tournament, has_round: bool) -> Offers:
    reports = {
        "convert?to=trf26": ("TRF 2026", N_("FIDE's tournament report.")),
        "convert?to=trf26&ascii=true": (N_("Rating report"), N_("A TRF in plain Latin letters.")),
        "convert?to=trf16": ("TRF 2016", N_("For older programs.")),
    }
    if tournament.game_info.follows_fide and has_round:
        about = N_("The last published round, for live boards and broadcasts.")
        reports["convert?to=pgn"] = ("PGN", about)
    if tournament.game_info.has_scores:
        reports = {}
    if tournament.game_info.has_ranks:
        reports = {
            "convert?to=egd": (N_("EGD table"), N_("For the European Go Database.")),
            "convert?to=opengotha": (N_("OpenGotha file"), N_("To go on in OpenGotha.")),
        }
    excel = N_("As an Excel workbook.")
    return reports | {
        "convert?to=json": (N_("Pairwright section"), N_("Everything in this section, as JSON.")),
        "standings?format=xlsx&working=true": (N_("Standings"), excel),
        "standings?format=xlsx&table=crosstable": (N_("Crosstable"), excel),
        "ratings?format=xlsx": (N_("Rating changes"), excel),
        "standings?format=csv": (N_("Standings"), N_("As CSV, for other programs.")),
    }
