"""What content needs of a world, so that a lack shows when it is loaded and not in the middle of a fight."""

from collections.abc import Collection, Iterable, Iterator

from triggers.content import conditions, steps
from triggers.content.conditions import AnyCondition
from triggers.content.errors import listing
from triggers.content.spell import Effect, Entry, Spell, walk
from triggers.content.steps import AnyStep
from triggers.engine.capabilities import CAPABILITIES
from triggers.engine.errors import HostError

REQUESTS = {"attack": ("Defenses",), "save": ("Defenses",), "damage": ("Health",), "move": ("Positions", "Relocation")}
"""The acts that a host may resolve itself, and what the standard resolver needs in its place."""

_WORDS: dict[type, tuple[str, ...]] = {
    steps.Damage: ("damage",),
    steps.Heal: ("Health",),
    steps.TempHp: ("TemporaryHealth",),
    steps.Attack: ("attack",),
    steps.Save: ("save",),
    steps.AddCondition: ("Conditions",),
    steps.RemoveCondition: ("Conditions",),
    steps.Push: ("move",),
    steps.Pull: ("move",),
    steps.Compel: ("move",),
    steps.Teleport: ("move",),
    steps.Pay: ("Economy",),
    conditions.HasCondition: ("Conditions",),
    conditions.CanPay: ("Economy",),
}


def require(world: object, has: Collection[str], entries: Iterable[Entry], host_resolves: Collection[str]) -> None:
    """Raise `HostError`, naming each missing method and who needs it, unless the world can run the entries."""
    if unknown := {host_resolves} if isinstance(host_resolves, str) else set(host_resolves) - set(REQUESTS):
        raise HostError(
            f"host_resolves takes a list of {listing(REQUESTS)}, not {listing(map(repr, sorted(unknown)))}."
        )
    missing: dict[tuple[str, str], dict[str, None]] = {} if "World" in has else {("World", ""): {"the engine": None}}
    complete = set(CAPABILITIES) - {"Distances"} <= set(has)
    for entry in () if complete else entries:
        needs = set(_needs(entry))
        if "attack" in needs and "attack" not in host_resolves:
            needs.add("damage")
        for need in sorted(needs - set(host_resolves)):
            for capability in REQUESTS.get(need, (need,)):
                if capability not in has:
                    missing.setdefault((capability, need if need in REQUESTS else ""), {})[entry.id] = None
    lines = []
    for (capability, request), users in missing.items():
        methods = listing(f"{name}()" for name in CAPABILITIES[capability] if not hasattr(world, name))
        other_way = f', or else "{request}" in host_resolves' if request else ""
        lines.append(f"  {listing(users)}: needs {capability}, which lacks {methods}{other_way}")
    if lines:
        raise HostError("\n".join([f"{type(world).__name__} cannot run this content:", *lines]))


def _needs(entry: Entry) -> Iterator[str]:
    if entry.duration.concentration:
        yield "save"
    for shape in entry.area, entry.zone:
        if shape:
            yield from ("Positions",) if shape.shape == "radius" else ("Positions", "Shapes")
    if when := getattr(entry, "when", None):
        yield from _condition_needs(when)
    offers = entry.offers if isinstance(entry, Spell) else []
    if offers and entry.level:
        yield "Slots"
    for effect in (*entry.effects, *offers):
        yield from _effect_needs(effect)


def _effect_needs(effect: Effect) -> Iterator[str]:
    of = getattr(effect.trigger, "of", None)
    if effect.offer == "reaction":
        yield "Economy"
    if effect.slot:
        yield "Slots"
    if getattr(of, "leaves", None) or getattr(of, "enters", None):
        yield "Weapons"
    if effect.trigger.moment == "on_drop:before":
        yield "Health"
    if effect.when:
        yield from _condition_needs(effect.when)
    for step in walk(effect.do):
        yield from _step_needs(step)


def _step_needs(step: AnyStep) -> Iterator[str]:
    yield from _WORDS.get(type(step), ())
    if isinstance(step, steps.Attack) and "weapon" in step.using:
        yield "Weapons"
    elif isinstance(step, steps.Cast) and step.max_level != 0:
        yield "Slots"
    elif isinstance(step, steps.MoveZone) and step.on_bump:
        yield "Shapes"
    elif isinstance(step, steps.If):
        yield from _condition_needs(step.when)


def _condition_needs(condition: AnyCondition) -> Iterator[str]:
    yield from _WORDS.get(type(condition), ())
    if isinstance(condition, conditions.HitPoints):
        yield "TemporaryHealth" if condition.pool == "temporary" else "Health"
    for _, part in condition.parts():
        yield from _condition_needs(part)
