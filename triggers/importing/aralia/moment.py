"""When an effect fires, and on whom."""

from dataclasses import dataclass, field

from triggers.importing.common import Json

NOT_AT_OWNER = {"type": "not", "of": {"type": "is", "who": "recipient", "as": "owner"}}


@dataclass
class Moment:
    """One of our triggers, the role that the steps act on, and the step that must surround them."""

    trigger: Json
    who: str = "target"
    when: list[Json] = field(default_factory=list)
    around: Json | None = None
    optional: bool = False
    """Whether the caster is asked first."""

    @property
    def on_cast(self) -> bool:
        """Whether it is part of the cast."""
        return self.trigger["type"] in ("immediate", "after_primary")

    @property
    def on_hit(self) -> bool:
        """Whether an attack has hit already."""
        return bool(self.trigger["type"] == "on_attack_hit")

    @property
    def first_hit(self) -> bool:
        """Whether it is the caster's next hit, and no other."""
        return self.on_hit and self.trigger.get("frequency") == "once" and self.trigger.get("of") == "owner"
