"""What a trial is made of: dummies, and beats that are played on them with loaded dice."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

OWNER, FOE, ALLY, SECOND_FOE = DUMMIES = "owner", "foe", "ally", "foe2"
Json = dict[str, Any]


class Luck(NamedTuple):
    """How the dice fall, and the questions are answered, during one beat."""

    attack: int = 10
    """The d20's face. A 10 hits a dummy by 2."""
    save: int = 2
    """The same for a save or a check. A 2 fails."""
    concentration: int = 20
    chance: bool = True
    """Whether a `chance` step rolls high."""
    options: tuple[str, ...] = ()
    """Those to pick, where they are offered."""
    strikes: bool = False
    """Whether opportunity attacks are taken."""


class Beat(NamedTuple):
    """Something that is done on the stage."""

    play: Callable[[Any], None]
    luck: Luck = Luck()


class Plan(NamedTuple):
    """Some beats, and what they need of the encounter. Plans are joined with `then`."""

    beats: tuple[Beat, ...] = ()
    keys: tuple[tuple[str, str, Any], ...] = ()
    """A dummy, one of its keys, and the value, which for a list is added to it."""
    props: tuple[Json, ...] = ()
    """Spells that only serve to provoke the one that is tried."""
    rules: Mapping[str, Any] = {}
    aim: str | None = None
    """The dummy that it names with the entry, if any."""

    def then(self, *others: "Plan") -> "Plan":
        """This plan, followed by others."""
        plans = self, *others
        return Plan(
            tuple(beat for plan in plans for beat in plan.beats),
            tuple(key for plan in plans for key in plan.keys),
            tuple({prop["id"]: prop for plan in plans for prop in plan.props}.values()),
            {name: value for plan in plans for name, value in plan.rules.items()},
            next((plan.aim for plan in plans if plan.aim), None),
        )

    def with_luck(self, **changes: Any) -> "Plan":
        """The same, with other luck for its last beat."""
        *earlier, last = self.beats
        return self._replace(beats=(*earlier, last._replace(luck=last.luck._replace(**changes))))


def beat(play: Callable[[Any], None], **luck: Any) -> Plan:
    """A plan of one beat."""
    return Plan((Beat(play, Luck(**luck)),))


def having(who: str, key: str, value: Any) -> Plan:
    """A plan that only gives a dummy something."""
    return Plan(keys=((who, key, value),))
