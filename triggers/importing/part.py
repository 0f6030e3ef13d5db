"""One Aralia effect on its way to becoming steps."""

from dataclasses import dataclass, field

from triggers.importing.draft import ROUNDS, Draft, Prose
from triggers.importing.fields import Fields, Json
from triggers.importing.moments import Moment

_EDGE = r"(?:until|before) the (start|end) of (your|the caster's|its|their|the target's) next turn"
_UNITS = {f"{unit}s": rounds for unit, rounds in ROUNDS.items()}


@dataclass
class Part:
    """What one effect does, before it is joined with its siblings."""

    draft: Draft
    source: Fields
    moment: Moment
    roll: Json | None = None
    """The attack or save that decides it, with no branches yet."""
    half: bool = False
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
        rounds = (time.lookup("type", _UNITS) or 0) * (time.number("value") or 0)
        found = self.draft.prose.says(_EDGE) or self.text.says(_EDGE)
        if found and 0 < rounds <= 2:
            if found[0].split(" ", 1)[1] not in self._edges():
                self.draft.assume(time.path, f'Of the ends that the prose names, this one is "{found[0]}".')
            whose = "owner" if found[2] in ("your", "the caster's") else self.who
            return {"type": f"turn_{found[1]}", "of": whose}
        if rounds == 1 and self.draft.rounds != 1:
            self.draft.assume(time.path, "One round lasts until the start of the caster's next turn.")
            return {"type": "turn_start", "of": "owner"}
        if rounds != self.draft.rounds:
            time.put_back()
        return None

    def _edges(self) -> list[str]:
        """The end that the prose names, if it names just one."""
        found = {match[0].split(" ", 1)[1] for s in self.draft.prose.sentences() if (match := s.says(_EDGE))}
        return list(found) if len(found) == 1 else []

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
        effect = {"trigger": trigger, **when(tests), "do": list(steps)}
        if (self.who != "target" or (tests and "zone" in self.draft.spell)) and not self.moment.first_hit:
            # The creature may not be among the spell's targets, so listen to everyone and rely on the tests.
            role = "recipient" if trigger["type"] == "on_damage_taken" else trigger.get("role", "actor")
            effect = _renamed({**effect, "trigger": {"of": {"side": "anyone"}, **trigger}}, role)
        self.standing.append(effect)


def when(tests: list[Json]) -> Json:
    """The `when` key for tests that must all hold."""
    return {"when": tests[0] if len(tests) == 1 else {"type": "all", "of": tests}} if tests else {}


def _renamed(node: Json, role: str) -> Json:
    def rename(value: object) -> object:
        if isinstance(value, list):
            return [rename(item) for item in value]
        return _renamed(value, role) if isinstance(value, dict) else role if value == "target" else value

    return {key: rename(value) for key, value in node.items()}
