"""The cast emitter."""

from collections.abc import Collection, Iterable
from itertools import cycle, islice

from triggers import events
from triggers.content.errors import did_you_mean
from triggers.content.spell import Entry, Spell
from triggers.engine import targeting
from triggers.engine.dispatch import dispatch
from triggers.engine.emitters.base import Emitter, many
from triggers.engine.errors import HostError, Refusal
from triggers.engine.firing import Firing
from triggers.engine.matching import passes
from triggers.engine.steps import fire
from triggers.engine.verdicts import Act, Cast, Damage, Verdict
from triggers.world import Creature, Place, Weapon


class Casts(Emitter):
    """Publishes `on_target_cast`. Call `cast` for a loaded spell, or `before` and `after` around one of your own."""

    __slots__ = ()

    def cast(
        self,
        caster: Creature,
        spell: str,
        targets: Iterable[Creature] = (),
        *,
        slot: int | None = None,
        at: Place | None = None,
        weapon: Weapon | None = None,
    ) -> Act[Cast]:
        """Cast a loaded spell. The host has checked its range, and paid its action and slot."""
        entry = self._spell(spell)
        if slot is not None and not entry.level <= slot <= 9:
            raise Refusal("no_slot", f"{entry.name} needs a slot of level {entry.level} to 9.")
        cast = self._aim(entry, caster, self._present(targets), (slot or entry.level) if entry.level else 0, at)
        cast._weapon = weapon
        yield from self._perform(entry, cast)
        return cast

    def check(
        self, caster: Creature, spell: str, target: Creature, *, weapon: Weapon | None = None
    ) -> Act[Refusal | None]:
        """Why a loaded spell cannot be aimed at a creature, if it cannot: range, cover, sight, a charm or a weapon."""
        runtime = self._runtime
        return runtime.measured(targeting.spell_fault, runtime.view, caster, self._spell(spell), target, weapon)

    def before(
        self,
        caster: Creature,
        spell: str,
        targets: Iterable[Creature] = (),
        *,
        slot: int = 0,
        does: Collection[str] = (),
        area: bool = False,
        range: int | None = None,
        tags: Collection[str] = (),
    ) -> Act[Cast]:
        """Announce a spell that the host runs itself. `does` holds any of `harm`, `attack`, `damage`, `heal`."""
        cast = Cast(caster, spell, slot, self._present(targets), None)
        does, tags = many(does, "does"), many(tags, "tags")
        cast._does = {*does, "harm"} if "attack" in does or "damage" in does else does
        cast._area, cast._range, cast._tags = area, range, tags
        yield from self._declare(cast)
        return cast

    def after(self, cast: Cast) -> Act[Cast]:
        """Announce that a spell took effect."""
        if not (cast._reported or cast.stopped):
            cast._reported = True
            event = events.CastFinished(cast.caster, cast.spell, cast.slot, cast.targets, cast.at)
            if candidates := self._publish(self._signals.on_target_cast, event, cast.event):
                yield from dispatch(self._runtime, candidates, cast)
        return cast

    def end(self, casting: int) -> Act[None]:
        """End a casting by its id, as when it is dismissed or dispelled."""
        yield from ()
        found = self._runtime.ledger.castings.get(casting)
        if found is None or found.profile is None:
            raise Refusal("unknown_spell", f"There is no casting {casting}.")
        self._runtime.castings.end(found, "dismissed")

    def _spell(self, spell: str) -> Spell:
        if not isinstance(spell, str):
            raise HostError(f"`spell` must be an id, not {spell!r:.60}.")
        entry = self._runtime.library.get(spell)
        if not isinstance(entry, Spell):
            raise Refusal("unknown_spell", f'There is no spell "{spell}".{did_you_mean(spell, self._runtime.library)}')
        return entry

    def _present(self, targets: Iterable[Creature]) -> tuple[Creature, ...]:
        named, view = many(targets, "targets"), self._runtime.view
        for target in named:
            if target not in view.ledger.members and (not view.present(target) or target not in view.world.creatures()):
                raise Refusal("no_target", f"{target} is not in the fight.")
        return named

    def _react(self, spell: Spell, slot: int, offer: Firing) -> Act[None]:
        """Cast a reaction spell that was offered. Its first effects answer the act that set it off."""
        target = offer.one(spell.cast_on[offer.position].target)
        return self._at_one(spell, offer.owner, target, slot, offer)

    def _at_one(
        self, spell: Spell, caster: Creature, target: Creature, slot: int, offer: Firing | None = None
    ) -> Act[None]:
        self._runtime.engine.actions._charge(caster, "free", slot)
        cast = self._aim(spell, caster, (target,), slot, None)
        cast._fixed = True
        yield from self._perform(spell, cast, offer)

    def _aim(self, entry: Entry, owner: Creature, named: tuple[Creature, ...], slot: int, at: Place | None) -> Cast:
        """Work out whom a spell or feature goes at."""
        runtime = self._runtime
        if entry.aim == "place" and at is None and named:
            at = runtime.view.position(named[0])
        if (entry.aim == "place" and at is None) or (entry.aim == "creatures" and not named):
            raise Refusal("no_target", f"{entry.name} needs a {'place' if entry.aim == 'place' else 'target'}.")
        if entry.area:
            shape = runtime.zones.place(entry, entry.area, owner, at)
            targets = runtime.zones.caught(
                entry.area, shape, owner, entry.range.type == "self" or shape.toward is not None
            )
        elif entry.aim != "creatures":
            targets = (owner,) if entry.range.type == "self" else ()
        elif entry.targets.split:
            count = entry.targets.limit(runtime.view.world.profile(owner).level, slot - entry.level)
            targets = tuple(islice(cycle(named), count))
        else:
            targets = tuple(dict.fromkeys(named))
        cast = Cast(owner, entry.id, slot, targets, at)
        cast._entry, cast._does, cast._tags = entry, entry.does, entry.tags
        cast._area, cast._range = entry.area is not None, entry.range.feet
        return cast

    def _perform(self, spell: Spell, cast: Cast, offer: Firing | None = None) -> Act[None]:
        runtime = self._runtime
        if spell.duration.concentration:
            runtime.castings.break_concentration(cast.caster)
        yield from self._declare(cast)
        if cast.stopped:
            return
        if spell.casting_time.unit != spell.cost:
            text = f"Casting it takes {spell.casting_time.value} {spell.casting_time.unit}(s), not one action."
            runtime.bus.record(events.RefereeNote(cast.caster, spell.id, text), cast.event)
        yield from self._take_effect(spell, cast, offer)
        yield from self.after(cast)

    def _declare(self, cast: Cast) -> Act[None]:
        cast._moves = self._runtime.moves
        while True:
            event = events.CastDeclared(cast.caster, cast.spell, cast.slot, cast.targets, cast.at)
            candidates = self._publish(self._signals.on_target_cast, event, cast.event)
            cast.event = event.id
            if candidates:
                yield from dispatch(self._runtime, candidates, cast, self._recheck)
            if cast.stopped or not cast._redirected:
                return
            cast._redirected = False

    def _recheck(self, cast: Verdict) -> str | None:
        assert isinstance(cast, Cast)
        view, entry = self._runtime.view, cast._entry
        possible = view.is_able(cast.caster)
        if possible and cast.targets and not cast._area and (entry is None or entry.aim == "creatures"):
            if "harm" in cast._does:
                cast.targets = tuple(filter(view.is_up, cast.targets))
            if entry and cast._moves != self._runtime.moves and view.map is not None:
                cast.targets = tuple(t for t in cast.targets if view.can_reach(cast.caster, t, entry.range.feet))
            possible = bool(cast.targets)
        return None if possible else "cancelled"

    def _take_effect(self, entry: Entry, cast: Cast, offer: Firing | None = None) -> Act[None]:
        """Open the casting, run its first effects, and let it take hold."""
        runtime = self._runtime
        outer, runtime.bus.cause = runtime.bus.cause, cast.event
        casting = runtime.castings.open(entry, cast.caster, cast.targets, cast.slot, cast.at)
        cast.casting = casting.id
        if offer and isinstance(offer.verdict, Damage):
            wanted = getattr(offer.effect.trigger, "damage_types", None)
            kinds = (part.damage_type for part in offer.verdict.parts if not wanted or part.damage_type in wanted)
            casting.damage_type = next(kinds, None)
        for stage in "immediate", "after_primary":
            for position, effect in enumerate(entry.effects):
                if effect.trigger.type != stage or casting.ended:
                    continue
                firing = Firing(
                    runtime, casting, effect, position, offer.event if offer else None, offer.verdict if offer else None
                )
                firing.place, firing.weapons = cast.at, (cast._weapon,) if cast._weapon else None
                firing.fixed = cast._fixed
                if offer:
                    firing.actor, firing.recipient = offer.actor, offer.recipient
                reason = yield from runtime.measured(passes, firing)
                if reason is None:
                    yield from fire(firing)
                elif runtime.explain:
                    runtime.bus.silences.append(
                        events.Silence(runtime.bus.last_id, entry.id, cast.caster, stage, reason)
                    )
        runtime.castings.establish(casting)
        runtime.bus.cause = outer
