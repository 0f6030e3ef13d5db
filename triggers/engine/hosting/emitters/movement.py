"""The movement emitter."""

from collections.abc import Collection, Sequence
from typing import get_args

from triggers.engine.acts import displacement, foresight, movement
from triggers.engine.acts.foresight import Foreseen
from triggers.engine.effects import aiming
from triggers.engine.hosting.emitters.base import Emitter, many, word
from triggers.engine.verdicts import Act, Displacement, Mode, MovementType, Step
from triggers.world import Creature, Place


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

    def placed(self, creature: Creature, origin: Place) -> Act[None]:
        """Report that a creature was put somewhere without moving. No trigger fires, but it may have left a zone."""
        yield from ()
        movement.placed(self._runtime, creature, origin)

    def fall_back(self, mover: Creature, path: Sequence[Place]) -> Act[None]:
        """If a mover was stopped on another's place, put it back on the last free one of the `path` that it walked.

        The path starts where the move began. The world needs `Relocation`.
        """
        yield from ()
        movement.fall_back(self._runtime, mover, path)

    def push(self, creature: Creature, away_from: Creature, feet: int) -> Act[None]:
        """Push a creature straight away from another, step by step. The world needs `Relocation`."""
        return self._slide(creature, "push", away_from, feet)

    def pull(self, creature: Creature, toward: Creature, feet: int) -> Act[None]:
        """Pull a creature straight toward another, step by step. The world needs `Relocation`."""
        return self._slide(creature, "pull", toward, feet)

    def _slide(self, creature: Creature, kind: str, anchor: Creature, feet: int) -> Act[None]:
        move = Displacement(creature, kind, feet, anchor, self._runtime.geometry.position(anchor))
        yield from displacement.carry_out(self._runtime, move)

    def require_willing(self, mover: Creature, origin: Place, destination: Place) -> None:
        """Raise `Refusal` if fear keeps a creature from choosing a step."""
        aiming.check_approach(self._runtime, mover, origin, destination)

    def foresee(self, mover: Creature, path: Sequence[Place]) -> list[Foreseen]:
        """What a walk would set off, if every offer were taken and nothing stopped it.

        It is tried out and taken back, so the world needs `Relocation`, and must write through `Engine.journal`.
        """
        return foresight.foresee(self._runtime, mover, path)
