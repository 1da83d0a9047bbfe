"""Warnings, explanations and errors: a stable code, its parameters and a sentence."""

from functools import cached_property
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

# Every sentence by its code, so that a front end can say it again in another language.
TEMPLATES: dict[str, str] = {}

_NAMES_SHOWN = 8
# A choice that is not shown cannot be made.
_CHOICES_SHOWN = 60


def N_(words: str) -> str:
    """Mark words for the catalogues. They are translated where they are shown.

    A notice takes such words in a parameter whose name ends in `_words`.
    """
    return words


class Notice(BaseModel):
    """Something said to the user that a program can act on too."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    code: str = Field(description="Stable name of what is said.")
    params: dict[str, Any] = Field(description="The values that the message mentions.")
    message: str = Field(description="The sentence, in English.")


def fill(template: str, params: dict[str, Any]) -> str:
    """Put parameters in a template. A long list is cut short; `params` keeps all of it."""
    return template.format_map({name: _shown(name, value) for name, value in params.items()})


def is_notice(value: Any) -> bool:
    """A parameter may be a notice too, such as a rule's title. It is translated in its turn."""
    return isinstance(value, dict) and value.keys() == {"code", "params", "message"}


def _notice(code: str, template: str, params: dict[str, Any]) -> Notice:
    params = {name: _as_json(value) for name, value in params.items()}
    return Notice(code=code, params=params, message=fill(template, params))


def _as_json(value: Any) -> Any:
    if isinstance(value, list) and value and isinstance(value[0], Notice):
        return [dict(item) for item in value]
    return dict(value) if isinstance(value, Notice) else value


def _shown(name: str, value: Any) -> Any:
    if is_notice(value):
        return value["message"]
    if not isinstance(value, list):
        return value
    value = [_shown(name, item) for item in value]
    # Chess names hold commas: "Carlsen, Magnus".
    separator = "; " if any("," in str(item) for item in value) else ", "
    most = _CHOICES_SHOWN if name in ("choices", "tables") else _NAMES_SHOWN
    shown = separator.join(str(item) for item in value[:most])
    return shown if len(value) <= most else f"{shown} … (+{len(value) - most})"


def _register(code: str, template: str) -> None:
    if TEMPLATES.setdefault(code, template) != template:
        raise RuntimeError(f"two different messages have the code {code!r}")


class Phrase:
    """A kind of warning or explanation. Call it with JSON values or notices to get a `Notice`."""

    def __init__(self, code: str, template: str) -> None:
        _register(code, template)
        self.code = code
        self.template = template

    def __call__(self, **params: Any) -> Notice:
        return _notice(self.code, self.template, params) if params else self._fixed

    @cached_property
    def _fixed(self) -> Notice:
        """Every round's model names its rules, so these are made once."""
        return _notice(self.code, self.template, {})


RefusalKind = Literal["input", "limit", "impossible", "timeout", "missing", "conflict"]


class Refusal(Exception):
    """A request that cannot be met. Subclasses give a code and a message with the remedy.

    `field` is the path of the field at fault, such as `rounds[1].games[0].white`.
    `details` are further notices: the other faults of a file, or the causes of a dead end.
    """

    code: ClassVar[str]
    message: ClassVar[str]
    kind: ClassVar[RefusalKind] = "input"

    def __init_subclass__(cls) -> None:
        if "message" in vars(cls):
            _register(cls.code, cls.message)

    def __init__(
        self, *, field: str | None = None, details: list[Notice] | None = None, **params: Any
    ) -> None:
        self.field = field
        self.details = details or []
        self.notice = _notice(self.code, self.message, params)
        super().__init__(self.notice.message)

    def __reduce__(self) -> tuple[Any, ...]:
        # Worker processes send refusals back, and the default would call __init__ positionally.
        return (type(self).__new__, (type(self), *self.args), vars(self))
