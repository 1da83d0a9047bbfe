"""The version that is installed, which every answer names."""

from importlib.metadata import version

from pydantic import Field

from pairwright.model.document.base import Part

VERSION = version("pairwright")


class Answer(Part):
    # From a factory, because the schema would state a plain default as part of the contract.
    made_by: str = Field(
        default_factory=lambda: VERSION, description="The version of Pairwright that made this."
    )
