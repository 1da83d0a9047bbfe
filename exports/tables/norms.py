"""Title norms: a line for each claim, and the working of one."""

from pairwright.exports.languages import ENGLISH, N_, Translate, say, translator
from pairwright.exports.tables.standings import titled
from pairwright.exports.tables.table import Cell, Column, Table, Worded
from pairwright.model.norms.tables import (
    ConditionName,
    GameResult,
    LastRoundNeed,
    Norm,
    NormCondition,
    Norms,
    PlayerNorms,
)
from pairwright.model.points import show_points

_CONDITIONS: dict[ConditionName, str] = {
    "games": N_("Games"),
    "score": N_("Points"),
    "average-rating": N_("Opponents' average rating"),
    "performance": N_("Performance"),
    "titled": N_("Titled opponents"),
    "qualifying-titles": N_("Opponents with this title or a higher one"),
    "federations": N_("Other federations met"),
    "own-federation": N_("Opponents from the player's federation"),
    "one-federation": N_("Opponents from any one federation"),
    "minutes": N_("Minutes for 60 moves"),
    "players": N_("Players"),
}
_STATUS = {
    "achieved": N_("Achieved"),
    "possible": N_("The last round decides"),
    "missed": N_("Missed"),
    "open": N_("Still open"),
}
_AGAINST: dict[GameResult, str] = {
    "loss": N_("Any result against {opponent} is enough, if the game is played."),
    "draw": N_("A draw against {opponent} is enough."),
    "win": N_("A win against {opponent} is needed."),
}
_WITH: dict[GameResult, str] = {"loss": N_("Loss"), "draw": N_("Draw"), "win": N_("Win")}


def norms_table(norms: Norms, *, language: str = ENGLISH) -> Table:
    _ = translator(language)
    columns = [
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name"),
        Column("title", _("Norm"), "code", strong=True),
        Column("status", _("Verdict"), strong=True),
        Column("games", _("Games"), "number"),
        Column("score", _("Pts"), "points"),
        Column("average_rating", _("Average"), "number"),
        Column("performance", _("Performance"), "number"),
        Column("remark", _("Remarks"), optional=True),
    ]
    claims = [(player, norm) for player in norms.players for norm in player.norms]
    rows: list[list[Cell]] = [
        [
            player.id,
            Worded(player.name, f"{player.title} {player.name}".lstrip()),
            norm.title,
            Worded(norm.status, _verdict(norm, _)),
            norm.games_counted,
            norm.score,
            norm.average_rating,
            norm.performance,
            " ".join(_remarks(norm, _)),
        ]
        for player, norm in claims
    ]
    notes = [] if rows else [_("Nobody has a norm or is near one.")]
    return Table(titled(_("Title norms"), norms, _), columns, rows, notes)


def working_tables(norms: Norms, *, language: str = ENGLISH) -> list[Table]:
    """For each claim its conditions, then its games."""
    return [
        table
        for player in norms.players
        for norm in player.norms
        for table in (_conditions_table(player, norm, language), _games_table(norm, language))
    ]


def _conditions_table(player: PlayerNorms, norm: Norm, language: str) -> Table:
    _ = translator(language)
    columns = [
        Column("condition", _("Condition")),
        Column("value", _("Value"), "points", strong=True),
        Column("needed", _("Needed"), "number"),
        Column("met", _("Verdict"), "code"),
    ]
    rows: list[list[Cell]] = [
        [
            Worded(each.name, _(_CONDITIONS[each.name])),
            each.value,
            _needed(each),
            _("exempt") if each.exempt else _("met") if each.met else _("not met"),
        ]
        for each in norm.conditions
    ]
    notes = [*(_need(need, _) for need in norm.needs), *(say(n, language) for n in norm.notes)]
    if norm.counts_as:
        notes.append(
            _("Towards the title it counts as {games} games.").format(games=norm.counts_as)
        )
    notes += [_("Unconfirmed: {note}").format(note=say(n, language)) for n in norm.unconfirmed]
    title = _("{name}, {title} norm: {verdict}").format(
        name=player.name, title=norm.title, verdict=_verdict(norm, _)
    )
    return Table(title, columns, rows, notes)


def _games_table(norm: Norm, language: str) -> Table:
    _ = translator(language)
    columns = [
        Column("round", _("Round"), "code"),
        Column("opponent", _("Opponent"), "name"),
        Column("title", _("Title"), "code", optional=True),
        Column("federation", _("Country"), "code", optional=True),
        Column("rating", _("Counts as"), "number"),
        Column("score", _("Pts"), "points", strong=True),
        Column("left_out", _("Left out"), "code", optional=True),
    ]
    rows: list[list[Cell]] = [
        [
            game.round,
            Worded(game.opponent, game.name),
            game.title,
            game.federation,
            game.rating,
            game.score,
            None if game.counted else _("yes"),
        ]
        for game in norm.games
    ]
    return Table(_("Games for the {title} norm").format(title=norm.title), columns, rows)


def _verdict(norm: Norm, _: Translate) -> str:
    verdict = _(_STATUS[norm.status])
    return _("{verdict} (unconfirmed)").format(verdict=verdict) if norm.unconfirmed else verdict


def _remarks(norm: Norm, _: Translate) -> list[str]:
    names = [each.name for each in norm.conditions if not each.met]
    # The rounds to come may yet supply the games, so they are named only as the sole reason.
    is_sole = names == ["games"] and norm.status == "missed"
    missed = [_(_CONDITIONS[name]) for name in names if name != "games" or is_sole]
    if norm.needs or not missed:
        return [_need(need, _) for need in norm.needs]
    return [_("Not met: {conditions}.").format(conditions="; ".join(missed))]


def _need(need: LastRoundNeed, _: Translate) -> str:
    if need.opponent is not None:
        return _(_AGAINST[need.result]).format(opponent=need.opponent)
    wishes = [
        need.least_rating and _("rated {rating} or more").format(rating=need.least_rating),
        need.titles and _("with a title among {titles}").format(titles="/".join(need.titles)),
        need.not_from and _("not from {federations}").format(federations="/".join(need.not_from)),
    ]
    opponent = ", ".join(str(wish) for wish in wishes if wish)
    sentence = _("{result}: enough against an opponent {opponent}.")
    if not opponent:
        sentence = _("{result}: enough against any opponent.")
    return sentence.format(result=_(_WITH[need.result]), opponent=opponent)


def _needed(condition: NormCondition) -> str:
    if condition.least is not None:
        return f"≥ {show_points(condition.least)}"
    return f"≤ {condition.most}"
