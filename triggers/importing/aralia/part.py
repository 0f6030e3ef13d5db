"""One Aralia effect on its way to becoming steps."""

import re
from dataclasses import dataclass, field

from triggers.importing.aralia.draft import Draft, Prose, rounds_of
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.moment import Moment
from triggers.importing.common import Json, all_of
from triggers.importing.tree import renamed

_EDGE = r"(?:until|before) (?:the )?(?:(start|end) of )?(?:the )?(your|caster|its|their|target)(?:'s)? next turn"


@dataclass
class Part:
    """What one effect does, before it is joined with its siblings."""

    draft: Draft
    source: Fields
    moment: Moment
    roll: Json | None = None
    """The attack or save that decides it, with no branches yet."""
    half: bool = False
    """Whether a successful save, or a miss, still takes half the damage."""
    around: Json | None = None
    """A step that surrounds the roll, such as a `select` of those nearby. Its branch is `None`."""
    options: list[str] = field(default_factory=list)
    """If any, it happens only when one of these was chosen."""
    steps: list[Json] = field(default_factory=list)
    standing: list[Json] = field(default_factory=list)
    """Whole effects that go on listening to the creature afterwards."""

    @property
    def text(self) -> Prose:
        """The prose about this effect."""
        return self.draft.about(self.source)

    @property
    def who(self) -> str:
        """The role that the steps act on."""
        return "selected" if self.around else self.moment.who

    def step(self, kind: str, **keys: object) -> Json:
        """A step on the creature concerned. Keys that are `None` are left out."""
        who = None if self.who == "target" else self.who
        return {"type": kind, **{key: value for key, value in {"who": who, **keys}.items() if value is not None}}

    def add(self, kind: str, **keys: object) -> None:
        """Append a step on the creature concerned."""
        self.steps.append(self.step(kind, **keys))

    def until(self, holder: Fields) -> Json | None:
        """Take the `duration` of `holder`, as an `until`. With `None`, it lasts as long as the spell."""
        time = holder.child("duration")
        if stated := _edges(Prose(time.peek("type").replace("_", " "))):
            time.take("type", "value")
            return self._edge(*stated[0])
        rounds = rounds_of(time)
        named = _edges(self.draft.prose)
        if 0 < rounds <= 2 and (edges := (named if len(named) == 1 else _edges(self.text) or named)):
            if len(named) != 1:
                self.draft.assume(time.path, f"Of the ends that the prose names, this is a turn's {edges[0][0]}.")
            return self._edge(*edges[0])
        if rounds == 1 and self.draft.rounds != 1:
            self.draft.assume(time.path, "One round lasts until the start of the caster's next turn.")
            return {"type": "turn_start", "of": "owner"}
        if rounds != self.draft.rounds:
            time.put_back()
        return None

    def _edge(self, end: str, casters: bool) -> Json:
        return {"type": f"turn_{end}", "of": "owner" if casters else self.who}

    def mark(self, until: Json | None = None) -> list[Json]:
        """Flag the creature if not every target is affected throughout, and give the tests for that flag."""
        if self.moment.on_cast and not (until or self.roll or self.options or self.around):
            return []
        flag = f"{self.draft.spell['id'][:70].rstrip('-')}-{self.draft.effects.index(self.source) + 1}"
        if (step := self.step("flag", flag=flag, until=until)) not in self.steps:
            self.steps.append(step)
        return [{"type": "has_flag", "who": "target", "flag": flag}]

    def listen(self, trigger: Json, tests: list[Json], *steps: Json) -> None:
        """Add an effect that listens to the creature concerned, which its tests and steps call `target`."""
        chosen = [{"type": "chose", "option": self.options[0]}] if len(self.options) == 1 else []
        effect = {"trigger": trigger, **when(chosen + tests), "do": list(steps)}
        if (self.who != "target" or (tests and "zone" in self.draft.spell)) and not self.moment.first_hit:
            # The creature may not be among the spell's targets, so listen to everyone and rely on the tests.
            role = "recipient" if trigger["type"] == "on_damage_taken" else trigger.get("role", "actor")
            effect = renamed({**effect, "trigger": {"of": {"side": "anyone"}, **trigger}}, "target", role)
        self.standing.append(effect)


def _edges(text: Prose) -> list[tuple[str, bool]]:
    """The different ends of a next turn that a text names, each with whether the turn is the caster's."""
    found = re.findall(_EDGE, text.replace("\u2019", "'").lower())
    return list(dict.fromkeys((end or "start", whose in ("your", "caster")) for end, whose in found))


def when(tests: list[Json]) -> Json:
    """The `when` key for tests that must all hold."""
    return {"when": all_of(tests)} if tests else {}
