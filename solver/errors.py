"""Why a round was not paired."""

from typing import Self

from pairwright.model.errors import EventComplete as EventComplete
from pairwright.model.notices import Notice, Refusal


class NoLegalPairing(Refusal):
    code = "no-legal-pairing"
    message = "Round {round} has no legal pairing."
    kind = "impossible"

    def saying(self, reasons: list[Notice]) -> Self:
        """Add the main cause and the remedy to the message, for those who read nothing else."""
        message = " ".join(notice.message for notice in (self.notice, *reasons))
        self.notice, self.args = self.notice.model_copy(update={"message": message}), (message,)
        return self


class OutOfTime(Refusal):
    code = "out-of-time"
    message = "No legal round was found in {seconds} s, though one may exist. Allow more time."
    kind = "timeout"


class NobodyToPair(Refusal):
    code = "nobody-to-pair"
    message = "There is nobody to pair in round {round}. Enter or reinstate players first."


class ForcedButAway(Refusal):
    code = "forced-but-away"
    message = (
        "{player} is not playing in round {round}, but has a forced pair or bye. "
        "Reinstate them, or remove that decision."
    )


class ForcedByeDoesNotFit(Refusal):
    code = "forced-bye-does-not-fit"
    message = (
        "Round {round} has {count} to pair, so the pairing bye forced on {players} would need "
        "a second one. Book a full-point bye instead."
    )


class IllegalAnswer(RuntimeError):
    """The independent check rejected our own answer. That is a bug, never the user's fault."""
