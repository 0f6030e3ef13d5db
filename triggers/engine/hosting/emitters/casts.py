"""The cast emitter."""

from collections.abc import Collection, Iterable
from typing import Literal

from triggers.content.errors import did_you_mean
from triggers.content.spell import Spell
from triggers.engine.acts import casts, ending, footprints, uses
from triggers.engine.effects import aiming, targeting
from triggers.engine.errors import HostError, Refusal
from triggers.engine.hosting.emitters.base import C, Emitter, P, many
from triggers.engine.needs import require
from triggers.engine.state.casting import STANDING
from triggers.engine.verdicts import Act, Cast
from triggers.world import Weapon


class Casts(Emitter[C, P]):
    """Publishes `on_target_cast` and `on_end`.

    For a loaded spell, call `prepare`, or `cast` if you check and pay yourself. Around a spell of your own, call
    `before` and `after`.
    """

    __slots__ = ()

    def prepare(
        self,
        caster: C,
        spell: str,
        targets: Iterable[C] = (),
        *,
        slot: int | None = None,
        at: P | None = None,
        through: P | None = None,
        weapon: Weapon | None = None,
        also: Iterable[P] = (),
        paid: bool = False,
    ) -> Act[Cast]:
        """Check a cast's action, slot and aim at once, raising `Refusal`, and return the act that pays and casts.

        If it is `paid`, as a part of a multiattack is, it takes no action.
        """
        runtime, entry = self._runtime, self._spell(spell)
        cost = "free" if paid else entry.cost
        aiming.afford(runtime, caster, cost)
        level = aiming.pick_slot(runtime, caster, entry, slot)
        aim = self._checked(aiming.aim, caster, entry, level, self._present(targets), at, weapon, through)
        if others := many(also, "also"):
            aiming.check_more_places(runtime, caster, entry, at, others)

        def act() -> "Act[Cast]":
            named, place, end = yield from aim()
            yield from casts.pay(runtime, entry, caster, cost, level)
            cast = casts.aimed(runtime, entry, caster, named, level, place, end, others, weapon)
            return (yield from casts.perform(runtime, entry, cast))

        return act()

    def footprint(
        self,
        caster: C,
        source: str,
        targets: Iterable[C] = (),
        *,
        among: Iterable[P],
        slot: int | None = None,
        at: P | None = None,
        through: P | None = None,
        also: Iterable[P] = (),
    ) -> tuple[list[P], list[C]]:
        """The places, `among` some, that an area or a zone would cover, and whom it would catch. It needs `Positions`.

        With a `slot`, 0 for a cantrip, it is of a cast. With none it is of a use, or of sustaining a running spell.
        """
        runtime, named = self._runtime, self._present(targets)
        if slot is not None:
            entry = self._spell(source)
            aim = aiming.aim(runtime, caster, entry, slot, named, at, None, through)
            return footprints.of_start(runtime, entry, caster, slot, aim, many(also, "also"), among)
        if due := [casting for casting in runtime.castings.due(caster) if casting.entry.id == source]:
            at = aiming.place_of(runtime, caster, named[0]) if at is None and named else at
            return footprints.of_action(runtime, due[0], caster, aiming.Aim(named, at), among)
        aim = uses.aim(runtime, caster, source, named, at, through)
        if uses.price(runtime, caster, source, named[0] if named else None)[1]:
            return footprints.of_start(runtime, uses.feature_of(runtime, caster, source), caster, 0, aim, (), among)
        return footprints.of_action(runtime, uses.giving(runtime, caster, source)[0], caster, aim, among)

    def pick_slot(self, caster: C, spell: str, wanted: int | None = None) -> int:
        """The slot that a cast would take: the one wanted, or else the lowest that serves. Raises `Refusal`."""
        return aiming.pick_slot(self._runtime, caster, self._spell(spell), wanted)

    def cast(
        self,
        caster: C,
        spell: str,
        targets: Iterable[C] = (),
        *,
        slot: int | None = None,
        at: P | None = None,
        through: P | None = None,
        weapon: Weapon | None = None,
        also: Iterable[P] = (),
    ) -> Act[Cast]:
        """Cast a loaded spell. The host has checked its range, and paid its action and slot.

        An area that can lie at several places lies `also` at these.
        """
        runtime, entry = self._runtime, self._spell(spell)
        if slot is not None and not entry.level <= slot <= 9:
            raise Refusal("no_slot", f"{entry.name} needs a slot of level {entry.level} to 9.")
        named, level = self._present(targets), (slot or entry.level) if entry.level else 0
        cast = casts.aimed(runtime, entry, caster, named, level, at, through, many(also, "also"), weapon)
        return (yield from casts.perform(runtime, entry, cast))

    def check(self, caster: C, spell: str, target: C, *, weapon: Weapon | None = None) -> Act[Refusal | None]:
        """Why a loaded spell cannot be aimed at a creature, if it cannot: range, cover, sight, a charm or a weapon."""
        runtime = self._runtime
        return runtime.measured(targeting.spell_fault, runtime, caster, self._spell(spell), target, weapon)

    def before(
        self,
        caster: C,
        spell: str,
        targets: Iterable[C] = (),
        *,
        slot: int = 0,
        does: Collection[Literal["harm", "attack", "damage", "heal"]] = (),
        area: bool = False,
        range: int | None = None,
        tags: Collection[str] = (),
        concentration: bool = False,
    ) -> Act[Cast]:
        """Announce a spell that the host runs itself. `does` holds any of `harm`, `attack`, `damage`, `heal`.

        With `concentration` it ends what the caster concentrates on, and `after` starts a `casting` that stands for it.
        """
        cast = Cast(caster, spell, slot, self._present(targets), None)
        does, tags = many(does, "does"), many(tags, "tags")
        cast._does = {*does, "harm"} if "attack" in does or "damage" in does else does
        cast._area, cast._range, cast._tags = area, range, tags
        if concentration:
            cast._held = casts.stand_in(spell)
            require(self._runtime.host, [cast._held], self._runtime.host_resolves)
            yield from ending.break_concentration(self._runtime, caster)
        yield from casts.declare(self._runtime, cast)
        return cast

    def after(self, cast: Cast) -> Act[Cast]:
        """Announce that a spell took effect."""
        if cast._held and cast.proceeds and not cast._reported and self._runtime.roster.is_able(cast.caster):
            yield from casts.concentrate(self._runtime, cast, cast._held)
        return (yield from casts.finish(self._runtime, cast))

    def end(self, casting: int) -> Act[None]:
        """End a casting by its id, as when it is dismissed or dispelled."""
        found = self._runtime.ledger.castings.get(casting)
        if found is None or found.kind is STANDING:
            raise Refusal("unknown_spell", f"There is no casting {casting}.")
        yield from ending.end(self._runtime, found, "dismissed")

    def dismissal_cost(self, casting: int) -> Literal["action", "free"] | None:
        """What it costs the owner to end a casting: its `action`, or `free`. With `None`, it need not even be able."""
        found, rule = self._runtime.ledger.castings.get(casting), self._runtime.settings.dismissing
        if found is None or rule == "any_time":
            return None
        is_easy = rule == "free" or found.entry.kind != "spell" or found.entry.duration_at(found.slot).concentration
        return "free" if is_easy else "action"

    def end_all(self) -> Act[None]:
        """End every casting, as when the fight is over. No `on_end` fires."""
        yield from ()
        for _, casting in sorted(self._runtime.ledger.castings.items()):
            if casting.kind is not STANDING:
                ending.discard(self._runtime, casting, "dismissed")

    def _spell(self, spell: str) -> Spell:
        if not isinstance(spell, str):
            raise HostError(f"`spell` must be an id, not {spell!r:.60}.")
        entry = self._runtime.entry(spell)
        if not isinstance(entry, Spell):
            raise Refusal("unknown_spell", f'There is no spell "{spell}".{did_you_mean(spell, self._runtime.library)}')
        return entry
