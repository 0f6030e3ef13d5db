"""Looking ahead, by rehearsing: the real triggers and steps run, less whatever needs dice or an answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from triggers import events
from triggers.content.english import effect_summary
from triggers.engine.acts import movement
from triggers.engine.acts.running import fire
from triggers.engine.effects.choices import choices_of
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import match
from triggers.engine.errors import HostError
from triggers.engine.runtime import Runtime
from triggers.engine.state.subscriptions import Candidate, in_order
from triggers.engine.verdicts import Step
from triggers.world import Creature, Place


class Foreseen(NamedTuple):
    """An effect that a path would set off, or have offered."""

    source: str
    owner: Creature
    places: list[Place]
    """The places stepped onto as it fires."""
    is_opportunity: bool
    text: str
    """What it does, in plain words."""
    name: str
    """The name of its spell or feature."""


def foresee(runtime: Runtime, mover: Creature, path: Sequence[Place]) -> list[Foreseen]:
    """What a walk would set off, if every offer were taken and nothing stopped it."""
    ground, stage = runtime.host.relocation, runtime.aside()
    if ground is None or not runtime.geometry.has_map:
        raise HostError("Looking ahead needs a world with Positions and Relocation.")
    found: dict[tuple[int, int, Creature], Foreseen] = {}

    def meet(step: Step, moments: Sequence[tuple[str, events.Deed]]) -> None:
        for firing in _rehearse(
            stage, [c for trigger, event in moments for c in stage.listeners(trigger, event)], step
        ):
            actor = getattr(firing.event, "actor", mover)
            key = firing.casting.id, firing.position, actor
            found[key] = found.get(key) or _describe(firing, actor)
            found[key].places.append(step.destination)

    def walk() -> None:
        for place in path:
            step = Step(mover, stage.geometry.position(mover), place, "willing", "walk")
            facts = mover, step.origin, place, step.movement_type, step.mode
            meet(step, [("on_target_move", events.StepDeclared(*facts))])
            auras = movement.covered(stage, mover)
            ground.relocate(mover, place)
            swept = (("on_enter_area", event) for aura in auras for event in movement.sweeps(stage, *aura))
            meet(step, [("on_target_move", events.Moved(*facts)), *movement.crossings(stage, step), *swept])

    runtime.journal.trial(walk)
    return list(found.values())


def _rehearse(stage: Runtime, candidates: Sequence[Candidate], step: Step) -> Iterator[Firing]:
    for candidate in sorted(in_order(candidates), key=lambda candidate: bool(candidate[0].effect.offer)):
        firing = match(stage, candidate, step)
        if isinstance(firing, str):
            continue
        if firing.effect.offer:
            if isinstance(choices := choices_of(firing, candidate), str):
                continue
            if choices[0].cost != "free" and stage.host.economy is not None:
                stage.host.economy.spend(firing.owner, choices[0].cost)
        yield firing
        for prompt in fire(firing):
            raise AssertionError(f"A rehearsal came to {prompt!r}.")


def _describe(firing: Firing, actor: Creature) -> Foreseen:
    name = firing.runtime.roster.name
    text = effect_summary(firing.casting.entry, firing.effect, {"owner": name(firing.owner), "actor": name(actor)})
    return Foreseen(
        firing.source,
        firing.owner,
        [],
        firing.effect.is_opportunity,
        text or f"{name(firing.owner)} may cast it",
        firing.casting.entry.name,
    )


def would_strike(runtime: Runtime, attacker: Creature, mover: Creature) -> bool:
    """Whether a creature would be offered an opportunity attack, were another to walk out of its reach now."""
    step = Step(mover, runtime.geometry.position(mover), None, "willing", "walk")
    step._leaves, step._enters = (attacker,), ()
    event = events.StepDeclared(mover, step.origin, None, step.movement_type, step.mode)
    for subscription in runtime.subscriptions.filed_under("on_target_move", "before", attacker):
        firing = match(runtime, candidate := (subscription, mover, event), step)
        if isinstance(firing, str) or not firing.effect.is_opportunity or firing.owner != attacker:
            continue
        if not (firing.effect.offer and isinstance(choices_of(firing, candidate), str)):
            return True
    return False
