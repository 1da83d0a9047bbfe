"""Bringing the players of an event up to date with the rating list."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pairwright.exports.countries import two_letters
from pairwright.exports.spreadsheets.values import is_title
from pairwright.model.document import Player, Tournament
from pairwright.model.edits import ChangeEntrant, EnterPlayer
from pairwright.model.ids import fresh_id
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.time_control import speed_of
from pairwright.service.registration.list_search import (
    ListedPlayer,
    ListSearch,
    is_same_name,
    shares_a_word,
)
from pairwright.service.registration.proposals import EntryPreview, FieldChange, Sections, Trial
from pairwright.service.registration.rating_lists import NoListForGame, NoRatingList, RatingLists

NOT_LISTED = Phrase("not-on-rating-list", "The list has nobody of this name.")
ID_NOT_LISTED = Phrase("id-not-on-rating-list", "The list has nobody with the id {id}.")
ID_OF_ANOTHER = Phrase(
    "listed-id-of-another", "On the list, {id} is the id of {name}. Check the id or the name."
)
NAMESAKES = Phrase(
    "listed-namesakes",
    "The name alone does not say who this is on the list. Choose the player, or give their id.",
)
ALREADY_BEGUN = Phrase(
    "list-update-after-start",
    "{section} has begun. An event is rated by the list in force on its first day.",
)
MAY_BE = Phrase("listed-player", "The list has {name} ({particulars}).")
SECTION_SKIPPED = Phrase("list-update-skipped", "{section} was left out. {reason}")

_NAMESAKES_SHOWN = 20


class NotOneListedPlayer(Refusal):
    code = "not-one-listed-player"
    message = "The rating list has no one player who is {name!r}. Look them up, and give their id."


def entry_from_list(search: ListSearch, tournament: Tournament, typed: str) -> EnterPlayer:
    """By id, or by a whole name that nobody else on the list has."""
    typed = typed.strip()
    found = search.offers(typed) if typed.isdecimal() else search.named(typed)
    if len(found) != 1 or not (typed.isdecimal() or is_same_name(typed, found[0].name)):
        others = [MAY_BE(name=p.name, particulars=p.particulars) for p in search.offers(typed)]
        raise NotOneListedPlayer(name=typed[:200], details=others)
    taken = {entrant.id for entrant in (*tournament.players, *tournament.teams)}
    return EnterPlayer(player=found[0].as_player(fresh_id(found[0].name, taken)))


def list_update(
    lists: RatingLists, sections: Sections, ids: Mapping[str, str] | None = None
) -> EntryPreview:
    """Each section by the list for its speed. `ids` settles namesakes, by their proposal's key."""
    trial, refusals = Trial(sections), []
    for section, tournament in sections.items():
        name = tournament.name or section
        try:
            with lists.searching(tournament.game_info, speed_of(tournament)) as search:
                found = [
                    _found(search, player, (ids or {}).get(f"unclear:{section}:{player.id}"))
                    for player in tournament.players
                ]
        except (NoRatingList, NoListForGame) as refusal:
            refusals.append(refusal)
            trial.preview.warnings.append(SECTION_SKIPPED(section=name, reason=refusal.notice))
            continue
        if tournament.rounds_paired:
            trial.preview.warnings.append(ALREADY_BEGUN(section=name))
        for player, (fitting, doubt) in zip(tournament.players, found, strict=True):
            if doubt:
                namesakes = fitting[:_NAMESAKES_SHOWN]
                trial.propose("unclear", section, player, reason=doubt, namesakes=namesakes)
            elif fields := _differences(tournament, player, fitting[0]):
                edit = ChangeEntrant(player=player.id, member=True, fields=fields)
                changes = [
                    FieldChange(field=field, before=getattr(player, field), after=value)
                    for field, value in fields.items()
                ]
                trial.propose("changed", section, player, [(section, edit)], changes=changes)
            else:
                trial.preview.unchanged += 1
    if refusals and len(refusals) == len(sections):
        raise refusals[0]
    return trial.preview


def confirmed_fields(lists: RatingLists, sections: Sections) -> dict[tuple[str, str], set[str]]:
    """By section and player, the fields that are as the list has them. A sheet leaves those be."""
    confirmed = {}
    for section, tournament in sections.items():
        with (
            suppress(NoRatingList, NoListForGame),
            lists.searching(tournament.game_info, speed_of(tournament)) as search,
        ):
            for player in tournament.players:
                if player.federation_id and (listed := search.with_id(player.federation_id)):
                    stale = _differences(tournament, player, listed)
                    confirmed[section, player.id] = {*_wanted(tournament, listed)} - {*stale}
    return confirmed


def _found(
    search: ListSearch, player: Player, chosen: str | None
) -> tuple[list[ListedPlayer], Notice | None]:
    """The one listed player who is certainly meant, or else the candidates and the doubt."""
    if id := chosen or player.federation_id.strip().lstrip("0"):
        listed = search.with_id(id)
        if listed is None:
            return search.named(player.name), ID_NOT_LISTED(id=id)
        if not chosen and player.name and not shares_a_word(player.name, listed.name):
            return [listed, *search.named(player.name)], ID_OF_ANOTHER(id=id, name=listed.name)
        return [listed], None
    named = search.named(player.name)
    # "Venn, Ada" may be listed as "Venn, Ada Mary" as well as under just that name.
    possible = [listed for listed in named if not _is_of_another_year(player, listed)]
    if len(possible) == 1 and is_same_name(player.name, possible[0].name):
        ours, theirs = two_letters(player.country), two_letters(possible[0].country)
        if ours == theirs or not (ours and theirs):
            return possible, None
    named.sort(key=lambda listed: (not is_same_name(player.name, listed.name), listed.name))
    return named, NAMESAKES() if named else NOT_LISTED()


def _is_of_another_year(player: Player, listed: ListedPlayer) -> bool:
    year = player.birth_date[:4]
    return year.isdecimal() and listed.birth_date not in ("", year)


def _wanted(tournament: Tournament, listed: ListedPlayer) -> dict[str, Any]:
    """The fields that the list has the last word on."""
    fields = ["federation_id", "rating", "country"]
    if tournament.game_info.follows_fide:
        fields += ["standard_rating", "title", "birth_date", "k_factor"]
    return {field: getattr(listed, field) for field in fields}


def _differences(tournament: Tournament, player: Player, listed: ListedPlayer) -> dict[str, Any]:
    fields = _wanted(tournament, listed)
    if not listed.birth_date or player.birth_date.startswith(listed.birth_date):
        fields.pop("birth_date", None)
    is_same_country = two_letters(player.country) == two_letters(listed.country)
    if not listed.country or (tournament.game_info.has_ranks and is_same_country):
        del fields["country"]
    if not listed.title and (not is_title(player.title) or player.title == "NM"):
        fields.pop("title", None)
    # A Go player declares a rank at each event, so the list only fills a gap.
    gaps = {f: getattr(listed, f) for f in ("sex", "club", "rank") if not getattr(player, f)}
    fields |= {field: value for field, value in gaps.items() if value}
    return {field: value for field, value in fields.items() if value != getattr(player, field)}
