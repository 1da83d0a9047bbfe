"""What speaks against a legal game, in words for the desk. The articles go in the working."""

from pairwright.model.notices import Notice, Phrase
from pairwright.model.points import from_units, show_points
from pairwright.solver.rules.colours import side
from pairwright.solver.rules.hard_rules import REMATCH
from pairwright.solver.rules.rule import about
from pairwright.solver.rules.seating import Seating
from pairwright.solver.rules.separations import SAME_LABEL
from pairwright.solver.systems.procedure import Procedure, Shortfall

AS_GOOD_ON_COLOURS = Phrase(
    "as-good-on-colours", "{first} against {second} would be as good on scores and colours."
)
AS_GOOD_ON_SCORES = Phrase(
    "as-good-on-scores", "{first} against {second} would be as good on scores."
)
NO_BETTER = Phrase(
    "no-better", "{first} against {second} would gain nothing on what the rules put first."
)
THEN_BY = Phrase("then-by", "The rules then go by {title}.")
SO_THEY_MEET = Phrase("so-they-meet", "That is how {first} comes to meet {second}.")
OWN_GAP = Phrase(
    "against-own-gap",
    "{first} has a score of {score}, and {second} of {other}. The rules keep opponents as close "
    "in score as they can, and that works out better without this game.",
)
OTHERS_GAP = Phrase(
    "against-others-gap",
    "{first} and {second} could meet, but others would then be paired further apart in score. "
    "The rules keep opponents as close in score as they can.",
)
OWN_COLOUR = Phrase(
    "against-own-colour",
    "{first} and {second} are both due {side}, and only one of them could have it. "
    "The round is fairer without this game.",
)
OTHERS_COLOUR = Phrase(
    "against-others-colour",
    "{first} and {second} could meet, but the colours would then work out worse for {players}.",
)
OTHERS_VENUE = Phrase(
    "against-others-venue",
    "{first} and {second} could meet, but home and away would then work out worse for {players}.",
)
FLOATS_AGAIN = Phrase(
    "against-floats",
    "{first} and {second} could meet, but {players} would then have to float again, which means "
    "being paired outside one's score group. The rules avoid that where they can.",
)
OUT_OF_TURN = Phrase(
    "against-float-order",
    "Somebody has to be paired outside their score group, and the rules choose by rank. With this "
    "game it would be {players}, out of turn.",
)
OTHER_SHIFTERS = Phrase(
    "against-shifter-order",
    "The group is split into two sides, and some must change sides. The rules take those nearest "
    "the middle of the list, and this game would move {players} out of turn.",
)
KEPT_APART = Phrase(
    "against-same-label",
    "{first} and {second} could meet, but the rules avoid games within one {label} where they can.",
)
OTHER_BYE = Phrase(
    "against-bye",
    "{first} and {second} could meet, but the bye would then go to {player}. "
    "The rules give it to {other} first.",
)
WOULD_BE_WORSE = Phrase(
    "would-be-worse",
    "{first} and {second} could meet, but the round is better without that game when it comes "
    "to {title}.",
)
IN_THAT_ROUND = Phrase("in-that-round", "In the round with that game: {reason}")
LIGHTER = Phrase(
    "against-weight",
    "{first} and {second} could meet, but OpenGotha's formula rates the round higher without that "
    "game. It weighs scores, floats, colours, clubs, countries and seeding together.",
)


def objection(
    procedure: Procedure, own: Seating, other: Seating, loss: Shortfall, a: int, b: int
) -> list[Notice]:
    """Why the system's `own` round beats the `other`, in which `a` meets `b`."""
    position, title, topic = procedure.position, procedure.title(loss.criterion), loss.topic
    pair, hurt = about(position, a, b), position.history.names(loss.entrants)
    as_good = _as_good(procedure, own, other, loss)(**pair)
    if by_order := procedure.explain_order(own, other, loss, a):
        return [as_good, by_order, *_outcome(procedure, own, by_order)]
    if topic == "floater-order":
        return [as_good, OUT_OF_TURN(players=hurt)]
    if topic == "order":
        return [as_good, THEN_BY(title=title)]
    if topic == "shifter-order":
        return [as_good, OTHER_SHIFTERS(players=hurt)]
    ids = position.history.ids([a, b])
    nearest = nearest_first(loss.reasons, ids)[:1]
    reasons = [
        each if set(each.params.get("ids", ())) == set(ids) else IN_THAT_ROUND(reason=each)
        for each in nearest
    ]
    # Two who are kept apart may count in the score gaps too.
    if nearest and nearest[0].code == SAME_LABEL.code:
        return [KEPT_APART(**pair, label=nearest[0].params["label"]), *reasons]
    if topic == "scores":
        score, theirs = (show_points(from_units(position.score[each])) for each in (a, b))
        return [
            OTHERS_GAP(**pair) if score == theirs else OWN_GAP(**pair, score=score, other=theirs)
        ]
    if topic == "colours":
        wants = procedure.preferences().wants
        if wants[a] == wants[b] != 0 and {a, b}.intersection(loss.entrants):
            return [OWN_COLOUR(**pair, side=side(position, wants[a]))]
        phrase = OTHERS_COLOUR if position.tournament.has_colours else OTHERS_VENUE
        return [phrase(**pair, players=hurt)]
    if topic == "floats":
        return [FLOATS_AGAIN(**pair, players=hurt)]
    if topic == "bye" and own.byes and other.byes:
        player, first_in_line = position.history.names([other.byes[0], own.byes[0]])
        return [OTHER_BYE(**pair, player=player, other=first_in_line)]
    if topic == "weight":
        return [LIGHTER(**pair), *(each for each in reasons if each.code == REMATCH.code)]
    worse = WOULD_BE_WORSE(**pair, criterion=loss.criterion, title=title)
    return [worse, *reasons]


def nearest_first(reasons: list[Notice], ids: list[str]) -> list[Notice]:
    """Those that name both entrants, then one of them, then the rest."""
    return sorted(reasons, key=lambda reason: len(set(ids) - set(reason.params.get("ids", ()))))


def _outcome(procedure: Procedure, own: Seating, by_order: Notice) -> list[Notice]:
    """A sentence that only places one entrant in an order is followed by whom that gives them."""
    position = procedure.position
    named = [position.history.index[id] for id in by_order.params["ids"]]
    opponent = None if named[1:] else own.opponent_of(named[0])
    return [] if opponent is None else [SO_THEY_MEET(**about(position, named[0], opponent))]


def _as_good(procedure: Procedure, own: Seating, other: Seating, loss: Shortfall) -> Phrase:
    ours, theirs = procedure.measure(own), procedure.measure(other)
    if any(theirs[name] > value for name, value in ours.items() if name != loss.criterion):
        return NO_BETTER
    return AS_GOOD_ON_COLOURS if procedure.position.tournament.has_colours else AS_GOOD_ON_SCORES
