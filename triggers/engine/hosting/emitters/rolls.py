"""The emitters for saves and ability checks."""

from collections.abc import Iterable
from typing import Generic, Literal, TypeVar

from triggers.content.words import ABILITIES, SKILLS, Ability, Skill
from triggers.engine.acts import saves
from triggers.engine.hosting.emitters.base import C, Emitter, P, many, word
from triggers.engine.verdicts import Act, Check, Save

T = TypeVar("T", Save, Check)
Tested = Literal[Ability, Skill, "death", "spellcasting"]


class _Tests(Emitter[C, P], Generic[T, C, P]):
    __slots__ = ()
    _kind: type[T]
    _abilities: tuple[str, ...]

    def before(
        self, creature: C, ability: Tested, dc: int, *, forced_by: C | None = None, tags: Iterable[str] = ()
    ) -> Act[T]:
        """Announce it. Roll it with the verdict's `bonus` and `roll_mode`, and call `after`."""
        ability = word(ability, self._abilities, "ability")
        test = self._runtime.claim(self._kind, creature=creature, ability=SKILLS.get(ability, ability))
        if test is None:
            test = self._new(creature, ability, dc, forced_by, many(tags, "tags"))
            yield from saves.declare(self._runtime, test)
        return test

    def weigh(self, test: T) -> Act[T]:
        """Add what conditions, exhaustion and Dodge do to a roll that you are about to make. It may be `settled`."""
        yield from ()
        saves.weigh(self._runtime, test)
        return test

    def _new(self, creature: C, ability: str, dc: int, forced_by: C | None, tags: tuple[str, ...]) -> T:
        return self._kind(creature, ability, dc, forced_by, tags)

    def resolve(
        self, creature: C, ability: Tested, dc: int, *, forced_by: C | None = None, tags: Iterable[str] = ()
    ) -> Act[T]:
        """Make the whole roll by the standard rules."""
        test = yield from self.before(creature, ability, dc, forced_by=forced_by, tags=tags)
        yield from saves.roll(self._runtime, test)
        return test

    def _after(self, test: T, total: int, natural: int | None) -> Act[T]:
        if not test._rolled:
            test.total, test.natural = total, natural
            yield from saves.report(self._runtime, test)
        return test


class Saves(_Tests[Save, C, P]):
    """Publishes `on_save`. Call `before` and `after` your own roll, or `resolve`, which needs `Defenses`."""

    __slots__ = ()
    _kind, _abilities = Save, (*ABILITIES, "death")

    def after(self, save: Save, total: int, *, natural: int | None = None) -> Act[Save]:
        """Report your roll. Creatures may still change it, and then the verdict's `success` stands."""
        return self._after(save, total, natural)


class Checks(_Tests[Check, C, P]):
    """Publishes `on_check`. Call `resolve` for a whole check, or `before` and `after` your own roll.

    A skill, such as `athletics`, may be given as the ability.
    """

    __slots__ = ()
    _kind, _abilities = Check, (*ABILITIES, "spellcasting", *SKILLS)

    def _new(self, creature: C, ability: str, dc: int, forced_by: C | None, tags: tuple[str, ...]) -> Check:
        if ability in SKILLS:
            return saves.of_skill(self._runtime, creature, ability, dc, forced_by, tags)
        return Check(creature, ability, dc, forced_by, tags)

    def initiative(self, creature: C, bonus: int | None = None) -> Act[int]:
        """Roll a creature's initiative, as a Dexterity check with no DC. `bonus` replaces its modifier."""
        check = Check(creature, "dexterity", 0, None, ("initiative",))
        check.has_dc, check._modifier = False, bonus
        yield from saves.make(self._runtime, check)
        return check.total or 0

    def after(self, check: Check, total: int, *, natural: int | None = None) -> Act[Check]:
        """Report your roll. Creatures may still change it, and then the verdict's `success` stands."""
        return self._after(check, total, natural)
