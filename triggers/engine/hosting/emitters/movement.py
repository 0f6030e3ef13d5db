"""The movement emitter."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import get_args

from triggers import events
from triggers.engine.acts import displacement, foresight, movement
from triggers.engine.acts.foresight import Foreseen
from triggers.engine.effects import aiming
from triggers.engine.hosting.emitters.base import C, Emitter, P, many, word
from triggers.engine.verdicts import Act, Displacement, Journey, Mode, MovementType, Step


class Movement(Emitter[C, P]):
    """Publishes `on_target_move`, `on_enter_area` and `on_exit_area`."""

    __slots__ = ()

    def before_step(
        self,
        mover: C,
        to: P | None = None,
        *,
        movement_type: MovementType = "willing",
        mode: Mode = "walk",
        leaves: Collection[C] | None = None,
        enters: Collection[C] | None = None,
    ) -> Act[Step]:
        """Announce a 5-foot step or a teleport. If it proceeds, move the creature and call `after_step`.

        With no map, give no place, and name those whose reach the step `leaves` or `enters`.
        """
        if movement_type != "willing" or mode != "walk":
            movement_type = word(movement_type, get_args(MovementType), "movement_type")
            mode = word(mode, get_args(Mode), "mode")
        step = Step(mover, None, to, movement_type, mode)
        if leaves is not None:
            step._leaves = many(leaves, "leaves")
        if enters is not None:
            step._enters = many(enters, "enters")
        return movement.declare(self._runtime, step)

    def after_step(self, step: Step, *, more: bool = False) -> Act[Step]:
        """Announce that the step was taken. The verdict says whether the move may go on.

        Pass `more` if steps remain, so that a mover who was marked by a reaction is asked about them.
        """
        return movement.report(self._runtime, step, more)

    def walk(
        self, mover: C, path: Iterable[P], put: Callable[[P], object], *, speed: int = 30, moved: int = 0,
        dashes: int = 0, difficult: Callable[[P], bool] = lambda place: False,
    ) -> Act[Journey]:  # fmt: skip
        """Make a whole move, calling `put` with each place. It halts where the mover's feet run out, for any reason.

        `speed` is without what castings change, `moved` is what it has used this turn, and `difficult` is your ground.
        """
        terrain, places, used = self._runtime.terrain, many(path, "path"), 0

        def cost_of(place: P) -> int | None:
            cost = terrain.step_cost(mover, place, difficult(place))
            return cost if moved + used + cost <= terrain.speed(mover, speed) * (1 + dashes) else None

        for count, place in enumerate(places):
            step = None if cost_of(place) is None else (yield from self.before_step(mover, place))
            if step is not None and step.stopped:
                return Journey(places[:count], used, step.stopped)
            if step is None or (cost := cost_of(place)) is None:
                self._runtime.bus.record(events.MoveStopped(mover, "halted"), step.event if step else None)
                return Journey(places[:count], used, "halted")
            put(place)
            used += cost
            if (yield from self.after_step(step, more=count + 1 < len(places))).stopped:
                return Journey(places[: count + 1], used, step.stopped)
        return Journey(places, used, None)

    def placed(self, creature: C, origin: P) -> Act[None]:
        """Report that a creature was put somewhere without moving. No trigger fires, but it may have left a zone."""
        yield from ()
        movement.placed(self._runtime, creature, origin)

    def fall_back(self, mover: C, path: Sequence[P]) -> Act[None]:
        """If a mover was stopped on another's place, put it back on the last free one of the `path` that it walked.

        The path starts where the move began. The world needs `Relocation`.
        """
        yield from ()
        movement.fall_back(self._runtime, mover, path)

    def push(self, creature: C, away_from: C, feet: int) -> Act[None]:
        """Push a creature straight away from another, step by step. The world needs `Relocation`."""
        return self._slide(creature, "push", away_from, feet)

    def pull(self, creature: C, toward: C, feet: int) -> Act[None]:
        """Pull a creature straight toward another, step by step. The world needs `Relocation`."""
        return self._slide(creature, "pull", toward, feet)

    def _slide(self, creature: C, kind: str, anchor: C, feet: int) -> Act[None]:
        move = Displacement(creature, kind, feet, anchor, self._runtime.geometry.position(anchor))
        yield from displacement.carry_out(self._runtime, move)

    def require_willing(self, mover: C, origin: P, destination: P) -> None:
        """Raise `Refusal` if fear keeps a creature from choosing a step."""
        aiming.check_approach(self._runtime, mover, origin, destination)

    def foresee(self, mover: C, path: Sequence[P]) -> list[Foreseen]:
        """What a walk would set off, if every offer were taken and nothing stopped it.

        It is tried out and taken back, so the world needs `Relocation`, and must write through `Engine.journal`.
        """
        return foresight.foresee(self._runtime, mover, path)
