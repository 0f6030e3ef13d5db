"""The movement emitter: one step at a time."""

from collections.abc import Collection
from typing import Literal, NamedTuple, get_args

from triggers import events
from triggers.content.spell import Effect
from triggers.engine.dispatch import dispatch
from triggers.engine.displacement import carry_out
from triggers.engine.emitters.base import Emitter, many, word
from triggers.engine.firing import Firing
from triggers.engine.matching import match
from triggers.engine.offers import choices_of
from triggers.engine.runtime import YES
from triggers.engine.subscriptions import in_order
from triggers.engine.verdicts import Act, Displacement, Mode, MovementType, Step, Verdict
from triggers.world import Creature, Place


class Foreseen(NamedTuple):
    """An effect that a step would set off, or have offered."""

    source: str
    owner: Creature
    casting: int
    effect: Effect
    cost: str | None
    """For an offer, what taking it would cost."""


class Movement(Emitter):
    """Publishes `on_target_move`, `on_enter_area` and `on_exit_area`."""

    __slots__ = ()

    def before_step(
        self,
        mover: Creature,
        to: Place | None = None,
        *,
        movement_type: MovementType = "willing",
        mode: Mode = "walk",
        leaves: Collection[Creature] | None = None,
        enters: Collection[Creature] | None = None,
    ) -> Act[Step]:
        """Announce a 5-foot step or a teleport. If it proceeds, move the creature and call `after_step`.

        With no map, give no place, and name those whose reach the step `leaves` or `enters`.
        """
        runtime = self._runtime
        if movement_type != "willing" or mode != "walk":
            movement_type = word(movement_type, get_args(MovementType), "movement_type")
            mode = word(mode, get_args(Mode), "mode")
        origin = runtime.view.position(mover)
        step = Step(mover, origin, to, movement_type, mode)
        if mode != "walk":
            step._was_up = runtime.view.is_up(mover)
        if leaves is not None:
            step._leaves = many(leaves, "leaves")
        if enters is not None:
            step._enters = many(enters, "enters")
        event = events.StepDeclared(mover, origin, to, movement_type, mode)
        candidates = self._publish(self._signals.on_target_move, event)
        step.event = event.id
        if candidates:
            newest = runtime.ledger.last_id
            reactors = yield from dispatch(runtime, candidates, step, self._recheck)
            if runtime.ledger.last_id != newest and step.stopped is None:
                yield from self._confirm(step, reactors, newest)
            if step.stopped:
                runtime.bus.record(events.MoveStopped(mover, step.stopped), step.event)
        return step

    def after_step(self, step: Step, *, more: bool = False) -> Act[Step]:
        """Announce that the step was taken. The verdict says whether the move may go on.

        Pass `more` if steps remain, so that a mover who was marked by a reaction is asked about them.
        """
        if step._reported or step.stopped:
            return step
        step._reported = True
        runtime, mover = self._runtime, step.mover
        view, zones = runtime.view, runtime.zones
        runtime.moves += 1
        if view.rulings:
            view.rulings.clear()
        newest = runtime.ledger.last_id
        event = events.Moved(mover, step.origin, step.destination, step.movement_type, step.mode)
        crossings = self._crossings(step) if zones.fixed or zones.auras else ()
        candidates = self._publish(self._signals.on_target_move, event)
        # A step and the zone edges that it crosses are one moment, so their subscribers go in one order.
        for name, crossing in crossings:
            candidates = [*candidates, *self._publish(getattr(self._signals, name), crossing, event.id)]
        if crossings or mover in zones.auras:
            runtime.interrupted = True
            runtime.grants.check_zones(mover)
        if not candidates:
            return step
        reactors = yield from dispatch(runtime, candidates, step)
        if step._was_up and not view.is_up(mover):
            step.stopped = "entity_died"
        elif more:
            step.stopped = self._obstacle(step, step.destination)
            if step.stopped is None:
                yield from self._confirm(step, reactors, newest)
        if step.stopped:
            runtime.bus.record(events.MoveStopped(mover, step.stopped), event.id)
        return step

    def placed(self, creature: Creature, origin: Place) -> Act[None]:
        """Report that a creature was put somewhere without moving. No trigger fires, but it may have left a zone."""
        yield from ()
        runtime = self._runtime
        runtime.moves += 1
        runtime.bus.record(events.Placed(creature, origin, runtime.view.position(creature)))
        runtime.grants.check_zones(creature)

    def push(self, creature: Creature, away_from: Creature, feet: int) -> Act[None]:
        """Push a creature straight away from another, step by step. The world needs `Relocation`."""
        yield from self._shove(creature, "push", away_from, feet)

    def pull(self, creature: Creature, toward: Creature, feet: int) -> Act[None]:
        """Pull a creature straight toward another, step by step. The world needs `Relocation`."""
        yield from self._shove(creature, "pull", toward, feet)

    def _shove(self, creature: Creature, kind: str, anchor: Creature, feet: int) -> Act[None]:
        return carry_out(self._runtime, Displacement(creature, kind, feet, anchor, self._runtime.view.position(anchor)))

    def _foresee(self, step: Step, timing: Literal["before", "after"]) -> list[Foreseen]:
        """What a step would set off as things stand. It changes, rolls and publishes nothing.

        For `after`, the world must show the mover at the step's destination. It needs a map.
        """
        runtime = self._runtime
        kind = events.StepDeclared if timing == "before" else events.Moved
        moments: list[tuple[str, events.Move]] = [
            ("on_target_move", kind(step.mover, step.origin, step.destination, step.movement_type, step.mode))
        ]
        moments += self._crossings(step) if timing == "after" else ()
        found = []
        for candidate in in_order([c for name, event in moments for c in runtime.subscriptions.find(name, event)]):
            firing = match(runtime, candidate, step)
            if not isinstance(firing, Firing):
                continue
            choices = choices_of(firing, candidate) if firing.effect.offer else []
            if not isinstance(choices, str):
                cost = choices[0].cost if choices else None
                found.append(Foreseen(firing.source, firing.owner, firing.casting.id, firing.effect, cost))
        return found

    def _crossings(self, step: Step) -> list[tuple[str, events.Crossing]]:
        zones = self._runtime.zones
        was, now = zones.at(step.mover, step.origin), zones.at(step.mover, step.destination)
        if was == now:
            return []
        facts = step.mover, step.origin, step.destination, step.movement_type, step.mode
        return [
            *(("on_exit_area", events.AreaLeft(*facts, c.entry.id, c.id)) for c in was if c not in now),
            *(("on_enter_area", events.AreaEntered(*facts, c.entry.id, c.id)) for c in now if c not in was),
        ]

    def _recheck(self, step: Verdict) -> str | None:
        assert isinstance(step, Step)
        return self._obstacle(step, step.origin)

    def _obstacle(self, step: Step, expected: Place | None) -> str | None:
        view = self._runtime.view
        if step._was_up and not view.is_up(step.mover):
            return "entity_died"
        displaced = expected is not None and view.map is not None and view.position(step.mover) != expected
        return "halted" if displaced or (step.mode == "walk" and view.is_held(step.mover)) else None

    def _confirm(self, step: Step, reactors: list[Creature], newest: int) -> Act[None]:
        """Let a willing mover think again if another's reaction has left a new lasting spell on it."""
        runtime, mover = self._runtime, step.mover
        fresh = [c for c in runtime.castings.on(mover) if c.id > newest and c.owner != mover and c.owner in reactors]
        if fresh and step.movement_type == "willing":
            text = f"{runtime.view.name(mover)} now bears {fresh[0].entry.name}. Go on moving?"
            outer, runtime.bus.cause = runtime.bus.cause, step.event
            reply = yield from runtime.ask("go_on", mover, text, YES, default="yes", occasion=step.destination)
            runtime.bus.cause = outer
            step.stopped = "halted" if reply.choice is None else None

    def _displace(self, move: Displacement) -> Act[None]:
        """Carry out a move that content imposes, or hand it to the host."""
        if self._runtime.view.present(move.creature):
            yield from (
                self._runtime.request(move) if "move" in self._runtime.host_resolves else carry_out(self._runtime, move)
            )
