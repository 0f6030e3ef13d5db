"""The save emitter, and the standard way of rolling a save."""

from collections.abc import Iterable

from triggers import events
from triggers.content.words import ABILITIES
from triggers.engine import rolls
from triggers.engine.dispatch import dispatch
from triggers.engine.emitters.base import Emitter, many, word
from triggers.engine.errors import HostError
from triggers.engine.verdicts import Act, Save, Verdict
from triggers.world import Creature


class Saves(Emitter):
    """Publishes `on_save`. Call `resolve` for a whole save, or `before` and `after` around your own roll."""

    __slots__ = ()

    def before(
        self, creature: Creature, ability: str, dc: int, *, forced_by: Creature | None = None, tags: Iterable[str] = ()
    ) -> Act[Save]:
        """Announce a save. Roll it with the verdict's `bonus` and `roll_mode`, and call `after`."""
        ability = word(ability, ABILITIES, "ability")
        save = self._runtime.claim(Save, creature=creature, ability=ability)
        if save is None:
            save = Save(creature, ability, dc, forced_by, many(tags, "tags"))
            yield from self._declare(save)
        return save

    def after(self, save: Save, total: int, *, natural: int | None = None) -> Act[Save]:
        """Report your roll. Creatures may still change it, and then the verdict's `success` stands."""
        if not save._reported:
            save.total, save.natural, save.success = total, natural, total >= save.dc
            yield from self._report(save)
        return save

    def resolve(
        self, creature: Creature, ability: str, dc: int, *, forced_by: Creature | None = None, tags: Iterable[str] = ()
    ) -> Act[Save]:
        """Make a whole save by the standard rules. The world needs `Defenses`."""
        save = yield from self.before(creature, ability, dc, forced_by=forced_by, tags=tags)
        yield from self._roll(save)
        return save

    def _make(self, save: Save) -> Act[None]:
        """Make a save that content or concentration calls for, or hand it to the host."""
        yield from self._declare(save)
        if "save" not in self._runtime.host_resolves:
            yield from self._roll(save)
            return
        outcome = yield from self._runtime.request(save)
        if save._reported:
            return
        if not isinstance(outcome, int):
            raise HostError("Report a save with `saves.after`, or resume with its total or with whether it succeeded.")
        save.total = None if isinstance(outcome, bool) else outcome
        save.success = outcome if isinstance(outcome, bool) else outcome >= save.dc
        yield from self._report(save)

    def _declare(self, save: Save) -> Act[None]:
        event = events.SaveDeclared(save.creature, save.forced_by, save.ability, save.dc, save.tags)
        candidates = self._publish(self._signals.on_save, event)
        save.event = event.id
        if candidates:
            yield from dispatch(self._runtime, candidates, save)
            if rolls.is_rolled(self._runtime.view, save):
                yield from rolls.apply_changes(self._runtime, save, rolls.D20)

    def _roll(self, save: Save) -> Act[None]:
        view = self._runtime.view
        if view.defenses is None:
            raise HostError("The standard save needs a world with `armor_class` and `save_bonus` (Defenses).")
        if rolls.is_rolled(view, save):
            rolls.weigh_save(view, save)
            bonus = view.defenses.save_bonus(save.creature, save.ability) + save.bonus
            save.roll, save.natural = yield from rolls.roll_test(
                self._runtime, rolls.D20, bonus, save.roll_mode, save.creature
            )
            save.total, save.success = save.roll.total, save.roll.total >= save.dc
        yield from self._report(save)

    def _report(self, save: Save) -> Act[None]:
        save._reported = True
        event = _rolled(save)
        if candidates := self._publish(self._signals.on_save, event, save.event):
            yield from dispatch(self._runtime, candidates, save, _compare_again)
            if save.total != event.total:
                save.roll = None
                self._runtime.bus.record(_rolled(save), event.id)


def _compare_again(save: Verdict) -> None:
    if isinstance(save, Save) and save.total is not None:
        save.success = save.total >= save.dc


def _rolled(save: Save) -> events.SaveRolled:
    facts = save.ability, save.dc, save.tags, save.success, save.total, save.roll, save.roll_mode
    return events.SaveRolled(save.creature, save.forced_by, *facts)
