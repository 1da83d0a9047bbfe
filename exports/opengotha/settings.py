"""OpenGotha's parameter sets, to and from the settings of a document."""

from functools import reduce
from operator import attrgetter
from typing import Any
from xml.etree import ElementTree

from pairwright.exports.opengotha.markup import Element
from pairwright.exports.opengotha.vocabulary import (
    GROUP_ORDER,
    OVERTIME,
    PATTERN,
    PERIODS,
    PLAYER_CRITERIA,
    RANK,
    SETTINGS,
    TEAM_CRITERIA,
)
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.document.go_rules import Clock
from pairwright.model.handicap import handicap_rules
from pairwright.model.history import history_of
from pairwright.model.matches import board_count
from pairwright.model.mcmahon import bar_and_floor, group_seeding, mcmahon_values, rounds_down
from pairwright.model.outcomes import Outcome
from pairwright.model.points import from_units
from pairwright.ratings.rank import Rank, parse_rank

_MOST_CRITERIA = 6
_MAIN_SCORES = ("MMS", "NBW")
_USUAL_CRITERIA = {"MMS": ["SOSM", "SOSOSM"], "NBW": ["SOSW", "SOSOSW"]}
_USUAL_TEAM_CRITERIA = ["TEAMP", "BDW", "BDW3U", "BDW2U", "BDW1U", "MNR"]
_USUAL_CLOCK = Clock(main_minutes=60, overtime="byo-yomi", seconds=30)
_USUAL_PERIODS = {"stdByoYomiTime": "30", "canByoYomiTime": "300", "fischerTime": "10"}
_LAST_EARLY_ROUND = "paiMaLastRoundForSeedSystem1"
_PATTERN, _ORDER = "paiMaSeedSystem{}", "paiMaAdditionalPlacementCritSystem{}"


def read_settings(root: Element) -> dict[str, Any]:
    """The fields of a document, but for its players and rounds."""
    sets = root.first("TournamentParameterSet")
    document: dict[str, Any] = {"game": "go", "system": "mcmahon", "go": {"preset": "opengotha"}}
    for tag, settings in SETTINGS.items():
        element = sets.first(tag)
        for setting in settings:
            *parents, name = setting.path.split(".")
            part = reduce(lambda part, parent: part.setdefault(parent, {}), parents, document)
            part[name] = element.value(setting.attribute, setting.codec.read, setting.default)
    go, general = document["go"], sets.first("GeneralParameterSet")
    criteria = read_criteria(sets.first("PlacementParameterSet"))
    go["mcmahon"]["pair_by"] = "wins" if _main_score(criteria) == "NBW" else "mcmahon"
    go["mcmahon"]["seeding"] = _read_seeding(sets.first("PairingParameterSet"))
    go["opengotha"]["club_groups"] = {
        group.text("name"): [club.text("name") for club in group.all("Club")]
        for group in root.all("ClubsGroups", "ClubsGroup")
    }
    go["categories"] = _read_limits(general)
    document["standings"] = {"tiebreaks": criteria or None}
    if general.text("basicTime"):
        clock = go["clock"] = _read_clock(general)
        lowest = "D" if go["online"] else "C"
        document["ratings"] = {"tournament_class": clock.egf_class(online=go["online"]) or lowest}
    return document


def read_criteria(placement: Element) -> list[str]:
    listed = placement.all("PlacementCriteria", "PlacementCriterion")
    listed.sort(key=lambda criterion: criterion.value("number", int, "0"))
    return [name for criterion in listed if (name := criterion.text("name")) not in ("", "NULL")]


def _main_score(criteria: list[str]) -> str | None:
    return next((code for code in criteria if code in _MAIN_SCORES), None)


def _read_seeding(pairing: Element) -> list[dict[str, Any]]:
    early, late = (
        {
            "pattern": pairing.value(_PATTERN.format(number), PATTERN.read, pattern),
            "order": pairing.value(_ORDER.format(number), GROUP_ORDER.read, order),
        }
        for number, pattern, order in ((1, "SPLITANDRANDOM", "Rating"), (2, "SPLITANDFOLD", "NULL"))
    )
    last = min(pairing.value(_LAST_EARLY_ROUND, int, "2"), MAX_ROUNDS - 1)
    return [early | {"last_round": last}, late | {"first_round": last + 1}] if last > 0 else [late]


def _read_limits(general: Element) -> list[str]:
    count = general.value("numberOfCategories", int, "1")
    limits = general.all("Categories", "Category")[: max(count - 1, 0)]
    return [limit.value("lowerLimit", RANK.read) for limit in limits]


def _read_clock(general: Element) -> Clock:
    overtime = general.value("complementaryTimeSystem", OVERTIME.read, "SUDDENDEATH")
    return Clock(
        main_minutes=general.value("basicTime", int),
        overtime=overtime,
        seconds=general.value(PERIODS[overtime], int, "0") if overtime in PERIODS else 0,
        moves=general.value("nbMovesCanTime", int, "15") or 1,
    )


def write_settings(
    root: ElementTree.Element, tournament: Tournament, players: Tournament, clubs: dict[str, str]
) -> None:
    """`players` is the event itself, or a team event's boards as games between its players."""
    sets = ElementTree.SubElement(root, "TournamentParameterSet")
    spelt_out = _spelt_out(players)
    elements = {tag: ElementTree.SubElement(sets, tag) for tag in SETTINGS}
    for tag, settings in SETTINGS.items():
        for setting in settings:
            path = setting.path
            value = spelt_out[path] if path in spelt_out else attrgetter(path)(tournament)
            elements[tag].set(setting.attribute, setting.codec.write(value))
    _write_general(elements["GeneralParameterSet"], tournament)
    _write_seeding(elements["PairingParameterSet"], tournament)
    _write_criteria(ElementTree.SubElement(sets, "PlacementParameterSet"), criteria_of(tournament))

    team_sets = ElementTree.SubElement(root, "TeamTournamentParameterSet")
    size = board_count(tournament) if tournament.teams else 4
    ElementTree.SubElement(team_sets, "TeamGeneralParameterSet", teamSize=str(size))
    criteria = [code for code in tournament.standings.tiebreaks or [] if code in TEAM_CRITERIA]
    placement = ElementTree.SubElement(team_sets, "TeamPlacementParameterSet")
    _write_criteria(placement, criteria or _USUAL_TEAM_CRITERIA)

    groups = ElementTree.SubElement(root, "ClubsGroups")
    for name, members in tournament.go.opengotha.club_groups.items():
        group = ElementTree.SubElement(groups, "ClubsGroup", name=name)
        group.extend(ElementTree.Element("Club", name=clubs[club]) for club in members)


def criteria_of(tournament: Tournament) -> list[str]:
    """The players' criteria. OpenGotha pairs by the first score among them, so ours goes first."""
    rules = tournament.standings
    given = rules.player_tiebreaks if tournament.teams else rules.tiebreaks
    criteria = [code for code in given or [] if code in PLAYER_CRITERIA]
    by_mcmahon = tournament.pairs_by_mcmahon
    main = (tournament.teams and _main_score(criteria)) or ("MMS" if by_mcmahon else "NBW")
    if _main_score(criteria) != main:
        criteria = [main, *([code for code in criteria if code != main] or _USUAL_CRITERIA[main])]
    return criteria[:_MOST_CRITERIA]


def _spelt_out(tournament: Tournament) -> dict[str, Any]:
    """The value in force of each setting that a document may leave out."""
    history = history_of(tournament)
    bar, floor = bar_and_floor(tournament)
    handicap = handicap_rules(tournament)
    # The nearest that OpenGotha has to a top group that plays even.
    even_from = tournament.go.mcmahon.bar if handicap.even_from != "off" else None
    mcmahon = mcmahon_values(history)
    return {
        "total_rounds": tournament.total_rounds or len(tournament.rounds) + 1,
        "go.mcmahon.bar": str(Rank.from_index(bar)),
        "go.mcmahon.floor": str(Rank.from_index(floor)),
        "go.mcmahon.round_down": rounds_down(tournament),
        "go.mcmahon.absence": from_units(mcmahon[Outcome.AWAY]),
        "go.mcmahon.bye": from_units(mcmahon[Outcome.PAIRING_BYE]),
        "scoring.absence": from_units(history.values[Outcome.AWAY]),
        "scoring.pairing_bye": from_units(history.values[Outcome.PAIRING_BYE]),
        "go.handicap.basis": handicap.basis,
        "go.handicap.threshold": handicap.threshold or even_from or "9d",
        "go.handicap.correction": handicap.correction,
        "go.handicap.cap": handicap.cap,
    }


def _write_general(general: ElementTree.Element, tournament: Tournament) -> None:
    clock = tournament.go.clock or _USUAL_CLOCK
    limits = sorted(tournament.go.categories, key=lambda rank: -parse_rank(rank).index)
    general.attrib |= _USUAL_PERIODS | {
        # OpenGotha names its files after this.
        "shortName": "".join(filter(str.isalnum, tournament.name))[:30] or "tournament",
        "basicTime": str(clock.main_minutes),
        "complementaryTimeSystem": OVERTIME.write(clock.overtime),
        "nbMovesCanTime": str(clock.moves),
        "numberOfCategories": str(len(limits) + 1),
    }
    if clock.overtime in PERIODS:
        general.set(PERIODS[clock.overtime], str(clock.seconds))
    if limits:
        ElementTree.SubElement(general, "Categories").extend(
            ElementTree.Element("Category", number=str(number), lowerLimit=RANK.write(limit))
            for number, limit in enumerate(limits, 1)
        )


def _write_seeding(pairing: ElementTree.Element, tournament: Tournament) -> None:
    """OpenGotha has two ways to seed: one for the first rounds, one for the rest."""
    ways = [group_seeding(tournament, round) for round in range(1, MAX_ROUNDS + 1)]
    last = next((row for row, way in enumerate(ways) if way != ways[0]), 2)
    pairing.set(_LAST_EARLY_ROUND, str(last))
    for number, (pattern, order) in enumerate((ways[0], ways[last]), 1):
        pairing.set(_PATTERN.format(number), PATTERN.write(pattern))
        pairing.set(_ORDER.format(number), GROUP_ORDER.write(order))
    pairing.set("paiBaDeterministic", "true")
    pairing.set("paiSeDefSecCrit", str(tournament.go.opengotha.weights.geography))


def _write_criteria(placement: ElementTree.Element, criteria: list[str]) -> None:
    names = [*criteria, *["NULL"] * _MOST_CRITERIA][:_MOST_CRITERIA]
    ElementTree.SubElement(placement, "PlacementCriteria").extend(
        ElementTree.Element("PlacementCriterion", name=name, number=str(number))
        for number, name in enumerate(names, 1)
    )
