"""The emitters that a client can call. To offer one more, add its row."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from operator import attrgetter
from typing import Any, Literal

from pydantic import Field, create_model
from pydantic.alias_generators import to_camel, to_pascal

from triggers.content.model import Maybe
from triggers.engine import Act, Check, Engine, HostError, Refusal, Save, Step
from triggers.engine.verdicts import Journey
from triggers.protocol import catalog
from triggers.protocol.errors import RpcError
from triggers.protocol.hosted import verdicts as v
from triggers.protocol.hosted.arguments import ARGUMENTS, Scene
from triggers.protocol.hosted.mirror import Mirror
from triggers.protocol.hosted.params import CallParams
from triggers.protocol.sending import Reply


@dataclass(frozen=True)
class Call:
    """A method of `Engine`, with the arguments that it takes over the wire. `?` marks one that may be left out."""

    path: str
    arguments: str
    verdict: type[Reply] = v.Done
    role: Literal["opens", "closes", "clears"] | None = None
    """Whether its verdict is kept for later calls, or is done with, or all that are kept are."""
    instead: Callable[..., Any] | None = None
    """What runs in place of the engine's own method. It is given the engine and the mirror first."""

    @property
    def name(self) -> str:
        """The name of its method."""
        return ".".join(["engine", *map(to_camel, self.path.split("."))])

    @property
    def description(self) -> str:
        """What it does."""
        return (self.instead and self.instead.__doc__) or f"As `Engine.{self.path}` in Python."

    @cached_property
    def takes(self) -> type[CallParams]:
        """The model of its params."""
        fields: dict[str, Any] = {}
        for word in self.arguments.split():
            kind, description, _ = ARGUMENTS[name := word.removesuffix("?")]
            optional = Maybe[kind], Field(None, description=description)  # type: ignore[misc, valid-type]
            fields[name] = (kind, Field(description=description)) if name == word else optional
        title = f"{to_pascal(self.path.replace('.', '_'))}Params"
        return create_model(title, __base__=CallParams, __doc__=self.description, **fields)

    def run(self, scene: Scene, mirror: Mirror) -> Any:
        """Its act, or for one that only reads, its value."""
        given = {name: getattr(scene.given, name) for name in self.arguments.replace("?", "").split()}
        keys: dict[str, Any] = {name: None for name in ("dealer", "healer") if name in given}
        keys |= {name: ARGUMENTS[name].read(scene, value) for name, value in given.items() if value is not None}
        engine = scene.fight.engine
        return self.instead(engine, mirror, **keys) if self.instead else attrgetter(self.path)(engine)(**keys)


def _step(engine: Engine, mirror: Mirror, mover: str, to: Any, more: bool = False, **how: Any) -> Act[Step]:
    """`beforeStep`, the move and `afterStep` in one. The verdict says whether the move may go on."""
    step = yield from engine.movement.before_step(mover, to, **how)
    if step.proceeds:
        mirror.relocate(mover, to)
        yield from engine.movement.after_step(step, more=more)
    return step


def _walk(engine: Engine, mirror: Mirror, mover: str, path: list[Any], **so_far: int) -> Act[Journey]:
    """Make a whole move, which halts where the mover's feet run out. Walls and others' squares are yours to check."""
    for here, there in pairwise([mirror.position(mover), *path]):
        if mirror.measure(here, there) != 5:
            raise RpcError("invalid_params", f'In "path": {there} is not one step from {here}.')
    put = partial(mirror.relocate, mover)
    return engine.movement.walk(mover, path, put, speed=mirror.speed(mover), difficult=mirror.is_difficult, **so_far)


def _after_step(engine: Engine, mirror: Mirror, step: Step, more: bool = False) -> Act[Step]:
    """Announce that the step was taken. The verdict says whether the move may go on."""
    if mirror.position(step.mover) != step.destination:
        raise HostError(f'{step.mover} is not on {step.destination}. Send its "at" in "creatures".')
    return engine.movement.after_step(step, more=more)


def _weigh_save(engine: Engine, mirror: Mirror, save: Save) -> Act[Save]:
    """Add what conditions, exhaustion and Dodge do to a save that you are about to roll."""
    return engine.saves.weigh(save)


def _weigh_check(engine: Engine, mirror: Mirror, check: Check) -> Act[Check]:
    """Add what conditions and exhaustion do to a check that you are about to roll."""
    return engine.checks.weigh(check)


def _heal(engine: Engine, mirror: Mirror, healer: str | None, target: str, points: int) -> Act[int]:
    """Restore hit points, and say how many."""
    return engine.damage.heal(healer, target, points)


def _use(engine: Engine, mirror: Mirror, creature: str, source: str, targets: Any = (), **aim: Any) -> Act[None]:
    """Use a feature that has a cost, or take an action that a running spell gives."""
    return engine.actions.use(creature, source, *targets, **aim)


def _prepare_use(
    engine: Engine, mirror: Mirror, creature: str, source: str, targets: Any = (), **aim: Any
) -> Act[None]:
    """As `use`, but it checks the aim too."""
    return engine.actions.prepare_use(creature, source, *targets, **aim)


def _pick_weapon(engine: Engine, mirror: Mirror, attacker: str, target: str, weapon: Any) -> None:
    """Refuse an attack that the weapon cannot make: for range, cover or a charm."""
    engine.attacks.pick_weapon(attacker, target, [weapon])


def _removed(engine: Engine, mirror: Mirror, creature: str) -> Act[None]:
    """Report a creature that leaves. Once this is over, the server forgets it."""
    if len(mirror.order) == 1:
        raise Refusal("last_creature", f"{creature} is the last creature. Close the fight instead.")
    yield from engine.creatures.removed(creature)
    mirror.forget(creature)


def _rest(engine: Engine, mirror: Mirror, creature: str, length: Literal["short", "long"]) -> Act[None]:
    """Report a rest. Castings that do not outlast it end, and pools fill. Hit points and slots are yours."""
    return engine.creatures.rest(creature, length)


def _reload(engine: Engine, mirror: Mirror, content: list[dict[str, Any]]) -> Act[None]:
    """Take in edited spells and features, for new castings. Those that are running end as they began."""
    return engine.replace_content(catalog.inline(content))


def _speed(engine: Engine, mirror: Mirror, creature: str) -> int:
    """A creature's speed where it stands, after conditions, castings and zones."""
    return engine.speed(creature, mirror.speed(creature))


def _step_cost(engine: Engine, mirror: Mirror, creature: str, place: Any, **how: Any) -> int:
    """The feet that walking onto a square costs."""
    return engine.step_cost(creature, place, **{"difficult": mirror.is_difficult(place)} | how)


_HOW = "movement_type? mode?"
_ATTACK = "attacker target weapon tags?"
_DAMAGE = "dealer? target amount damage_type? attack?"
_TEST = "creature ability dc forced_by? tags?"
_CAST = "caster spell targets? slot? at? through? weapon? also?"
_USE = "creature source targets? at? through?"
_SUSTAIN = "caster spell? on? at?"

_ROWS = (
    Call("turns.start", "creature", role="clears"),
    Call("turns.end", "creature", role="clears"),
    Call("turns.skip", "creature", role="clears"),
    Call("movement.step", f"mover to {_HOW} more?", v.StepVerdict, instead=_step),
    Call("movement.walk", "mover path moved? dashes?", v.WalkVerdict, instead=_walk),
    Call("movement.before_step", f"mover to {_HOW}", v.StepVerdict, "opens"),
    Call("movement.after_step", "step more?", v.StepVerdict, "closes", _after_step),
    Call("movement.placed", "creature origin"),
    Call("movement.fall_back", "mover path"),
    Call("movement.push", "creature away_from feet"),
    Call("movement.pull", "creature toward feet"),
    Call("movement.require_willing", "mover origin destination"),
    Call("attacks.resolve", _ATTACK, v.AttackVerdict),
    Call("attacks.declare", _ATTACK, v.AttackVerdict, "opens"),
    Call("attacks.weigh", "attack", v.AttackVerdict),
    Call("attacks.rolled", "attack total armor_class natural? critical?", v.AttackVerdict),
    Call("attacks.finish", "attack", v.AttackVerdict, "closes"),
    Call("attacks.pick_weapon", "attacker target weapon", instead=_pick_weapon),
    Call("damage.deal", _DAMAGE, v.DamageVerdict),
    Call("damage.before", _DAMAGE, v.DamageVerdict, "opens"),
    Call("damage.after", "damage landed?", v.DamageVerdict, "closes"),
    Call("damage.heal", "healer? target points", v.Amount, instead=_heal),
    Call("saves.resolve", _TEST, v.SaveVerdict),
    Call("saves.before", _TEST, v.SaveVerdict, "opens"),
    Call("saves.weigh", "save", v.SaveVerdict, instead=_weigh_save),
    Call("saves.after", "save total natural?", v.SaveVerdict, "closes"),
    Call("checks.resolve", _TEST, v.CheckVerdict),
    Call("checks.before", _TEST, v.CheckVerdict, "opens"),
    Call("checks.weigh", "check", v.CheckVerdict, instead=_weigh_check),
    Call("checks.after", "check total natural?", v.CheckVerdict, "closes"),
    Call("checks.initiative", "creature bonus?", v.Amount),
    Call("casts.prepare", _CAST, v.CastVerdict),
    Call("casts.cast", _CAST, v.CastVerdict),
    Call("casts.before", "caster spell targets? slot? does? area? range? tags? concentration?", v.CastVerdict, "opens"),
    Call("casts.after", "cast", v.CastVerdict, "closes"),
    Call("casts.end", "casting"),
    Call("casts.end_all", ""),
    Call("actions.spent", "creature kind"),
    Call("actions.pay", "creature kind slot? purpose? attacks?", v.Amount),
    Call("actions.can_pay", "creature kind purpose?", v.Truth),
    Call("actions.require", "creature kind purpose?"),
    Call("actions.taken", "creature action"),
    Call("actions.stop_disengaging", "creature"),
    Call("actions.sustain", _SUSTAIN),
    Call("actions.prepare_sustain", _SUSTAIN),
    Call("actions.use", _USE, instead=_use),
    Call("actions.prepare_use", _USE, instead=_prepare_use),
    Call("actions.prepare_standard", "creature action target"),
    Call("conditions.changed", "creature name present"),
    Call("conditions.set", "creature name present"),
    Call("conditions.exhaust", "creature levels?"),
    Call("creatures.joined", "creature"),
    Call("creatures.removed", "creature", instead=_removed),
    Call("creatures.stabilize", "creature"),
    Call("creatures.set_pool", "creature pool left"),
    Call("creatures.rest", "creature length", instead=_rest),
    Call("replace_content", "content", instead=_reload),
    Call("speed", "creature", v.Amount, instead=_speed),
    Call("step_cost", "creature place origin? difficult?", v.Amount, instead=_step_cost),
)
CALLS = {call.name: call for call in _ROWS}
