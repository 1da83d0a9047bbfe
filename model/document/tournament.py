"""The tournament document: the request body, the batch input and the stored form."""

from typing import Any, Self

from pydantic import ModelWrapValidatorHandler, ValidationError, ValidationInfo, model_validator

from pairwright.model.document.consistency import check_consistency
from pairwright.model.document.contents import Contents
from pairwright.model.document.lists import faults_of, refuse_oversize
from pairwright.model.document.rulings import has_rulings, with_draws
from pairwright.model.errors import UnknownChoice
from pairwright.model.presets import PRESETS, differences, with_defaults
from pairwright.model.systems import SYSTEMS


class Tournament(Contents):
    """One section. It says what happened; scores, colours and floats are always derived."""

    def replace(self, **changes: Any) -> Self:
        """What a preset filled in follows a change of preset or system. What was given stays."""
        given: dict[str, Any] = {}
        if self.preset and changes.keys() & {"preset", "system"}:
            given = dict.fromkeys(self._preset_fields()) | self._beyond_preset("python")
            given = {name: value for name, value in given.items() if name != "game"}
        if changes.get("preset") not in (None, self.preset):
            given["game"] = None
        kept = {name: getattr(self, name) for name in self.model_fields_set - given.keys()}
        given = {name: value for name, value in given.items() if value is not None}
        return self.model_validate(kept | given | changes, context=self)

    def model_dump(self, **options: Any) -> dict[str, Any]:
        """Under a preset, the defaults that `exclude_defaults` leaves out are the preset's."""
        fields = super().model_dump(**options)
        if self.preset and options.get("exclude_defaults"):
            include, exclude = options.get("include"), options.get("exclude") or ()
            own = self._beyond_preset(options.get("mode", "python"))
            for name in self._preset_fields():
                fields.pop(name, None)
                if name in own and name not in exclude and (include is None or name in include):
                    fields[name] = own[name]
        return fields

    def _preset_fields(self) -> set[str]:
        return set(self.preset_info.settings(self.system_info) if self.preset_info else ())

    def _beyond_preset(self, mode: str) -> dict[str, Any]:
        usual = Tournament(preset=self.preset, system=self.system, players=[])
        names = self._preset_fields()
        return differences(*(each.model_dump(mode=mode, include=names) for each in (self, usual)))

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_oversize_quickly(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if isinstance(data, dict):
            refuse_oversize(data)
        try:
            return validate(data)
        except ValidationError as error:
            # Before a web framework that holds a tournament in a request lists them all.
            faults_of(error)
            raise

    @model_validator(mode="before")
    @classmethod
    def _fill_in_preset(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(name := data.get("preset"), str):
            return data
        presets = {str(key): preset for key, preset in PRESETS.items()}
        if name not in presets:
            raise UnknownChoice(
                field="preset", option="preset", value=name[:40], choices=list(presets)
            )
        system = next((s for s in SYSTEMS.values() if s.name == data.get("system")), None)
        return with_defaults(data, presets[name].settings(system or SYSTEMS["weighted"]))

    @model_validator(mode="wrap")
    @classmethod
    def _could_have_happened(
        cls, data: Any, validate: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        made = validate(data)
        if made is data:  # It is only being put into something else, such as a section.
            return made
        if made.rounds and not has_rulings(made):
            # Frozen for everyone else, and still being built here.
            vars(made)["rounds"] = [with_draws(round) for round in made.rounds]
        check_consistency(made, info.context if isinstance(info.context, cls) else None)
        return made
