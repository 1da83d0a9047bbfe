"""Every change that an arbiter can make. The command line, the API and the console share them."""

from typing import Annotated

from pydantic import Field

from pairwright.model.edits.base import Edit
from pairwright.model.edits.check_in import CheckIn, CloseCheckIn
from pairwright.model.edits.decisions import (
    Adjust,
    BookBye,
    CancelDecision,
    ForbidPairs,
    ForcePair,
    RemoveAdjustment,
    SetLineUp,
)
from pairwright.model.edits.entries import (
    ChangeEntrant,
    EnterPlayer,
    EnterTeam,
    Reinstate,
    RemoveEntrant,
    Reseed,
    Withdraw,
)
from pairwright.model.edits.games import ChangeGame
from pairwright.model.edits.results import EnterResult, EnterResults, GameResult
from pairwright.model.edits.rounds import KeepRound, ReplaceRound, Swap, Unpair
from pairwright.model.edits.settings import ChangeSettings

AnyEdit = Annotated[
    Adjust
    | BookBye
    | CancelDecision
    | ChangeEntrant
    | ChangeGame
    | ChangeSettings
    | CheckIn
    | CloseCheckIn
    | EnterPlayer
    | EnterResult
    | EnterResults
    | EnterTeam
    | ForbidPairs
    | ForcePair
    | KeepRound
    | Reinstate
    | RemoveAdjustment
    | RemoveEntrant
    | ReplaceRound
    | Reseed
    | SetLineUp
    | Swap
    | Unpair
    | Withdraw,
    Field(discriminator="op"),
]

__all__ = [
    "Adjust",
    "AnyEdit",
    "BookBye",
    "CancelDecision",
    "ChangeEntrant",
    "ChangeGame",
    "ChangeSettings",
    "CheckIn",
    "CloseCheckIn",
    "Edit",
    "EnterPlayer",
    "EnterResult",
    "EnterResults",
    "EnterTeam",
    "ForbidPairs",
    "ForcePair",
    "GameResult",
    "KeepRound",
    "Reinstate",
    "RemoveAdjustment",
    "RemoveEntrant",
    "ReplaceRound",
    "Reseed",
    "SetLineUp",
    "Swap",
    "Unpair",
    "Withdraw",
]
