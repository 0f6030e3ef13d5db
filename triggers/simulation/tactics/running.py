"""The actions that running spells and standing features give a creature, or ask of it."""

from collections.abc import Iterator, Sequence
from functools import partial

from triggers import commands
from triggers.combat.squares import Square, line, nearest
from triggers.commands import Command
from triggers.content.spell import Entry
from triggers.content.steps.actions import TakeAction
from triggers.content.steps.base import BaseStep
from triggers.content.steps.branching import Select
from triggers.content.steps.casting import EndSpell, Release
from triggers.content.steps.health import Heal
from triggers.content.steps.movement import MoveZone
from triggers.engine import CastingInfo
from triggers.simulation.tactics.areas import Spread, best_place, in_range
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.powers import KEEN, Powers
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.weapons import Weapons
from triggers.simulation.tactics.worth import Worth


class Running:
    """What is already in play, as far as one creature can act on it."""

    def __init__(self, outlook: Outlook, powers: Powers, weapons: Weapons) -> None:
        self._outlook, self._powers, self._weapons = outlook, powers, weapons
        self._combat, self._me = outlook.combat, outlook.me

    def sustains(self) -> Iterator[Command]:
        """Paying for what is due, where that still does something."""
        for casting in self._combat.sustains_due(self._me.id):
            entry, cost = casting.entry, casting.entry.sustain_cost
            does = entry.steps_on("on_caster_action")
            if not (cost and self._outlook.insight.can_pay(cost.action_type)):
                continue
            move = next((step for step in does if isinstance(step, MoveZone)), None)
            if move and casting.zone:
                places = self._zone_places(casting, move, cost.action_type != "action")
                yield from (
                    commands.Sustain(entry.id, at=at) for at in places if len(does) > 1 or at != casting.zone.origin
                )
                if cost.optional:
                    continue
            if self._outlook.matters(casting):
                yield commands.Sustain(entry.id)

    def granted(self) -> Iterator[Command]:
        """The actions that its features, its own castings and its friends' give it, other than ending them."""
        outlook, me = self._outlook, self._me
        lent = (c for c in outlook.castings if c.owner == me.id or (me.id in c.targets and outlook.is_ally(c.owner)))
        for entry in (*(casting.entry for casting in lent), *(one for one in outlook.kit.giving if not one.cost)):
            does = purpose(entry).on_use
            if does and not all(isinstance(step, EndSpell | Release | TakeAction) for step in does):
                yield from self._uses(entry, does) if self._can_use(entry) and self._pays(entry) else ()

    def escapes(self) -> Iterator[Command]:
        """The actions that enemies' castings allow, such as breaking free, or freeing a friend."""
        for casting in self._outlook.castings:
            if not self._outlook.is_ally(casting.owner) and self._can_use(casting.entry):
                yield commands.Use(casting.source)
                if any(effect.names_a_creature for effect in casting.entry.effects):
                    friends = filter(self._outlook.is_ally, casting.targets)
                    yield from (commands.Use(casting.source, one) for one in friends if one != self._me.id)

    def barriers(self) -> list[CastingInfo]:
        """Its own solid zones."""
        own = (casting for casting in self._outlook.castings if casting.owner == self._me.id)
        return [casting for casting in own if casting.entry.zone and casting.entry.zone.solid]

    def _zone_places(self, casting: CastingInfo, move: MoveZone, is_cheap: bool) -> Iterator[Square]:
        """Where it catches the most, or else, if that costs little, as near to an enemy as it can go."""
        assert casting.zone is not None
        entry, me, grid = casting.entry, self._me, self._combat.grid
        origin, feet = (me.at, entry.range.feet) if move.feet is None else (casting.zone.origin, move.feet)
        allowed = partial(in_range, grid, origin, feet=feet)
        wanted, spared = self._powers.wanted(entry), self._powers.spared(entry, me.at)
        if found := best_place(grid, Spread.of(entry), me.at, me.side, wanted, spared, allowed):
            yield found.at
        elif (
            is_cheap and wanted and move.feet and not spared.intersection(grid.around(origin, feet + casting.zone.size))
        ):
            yield from filter(allowed, reversed(line(origin, nearest(wanted[0].at, wanted[0].side, origin))))

    def _uses(self, entry: Entry, does: Sequence[BaseStep]) -> Iterator[Command]:
        outlook, me = self._outlook, self._me
        if area := next((step.area for step in does if isinstance(step, Select) and step.area), None):
            spared = {place for one in outlook.allies if one is not me and one.state.is_target for place in one.squares}
            found = best_place(self._combat.grid, Spread(area, 0, True, True), me.at, me.side, outlook.enemies, spared)
            yield from [commands.Use(entry.id, at=found.at)] if found else ()
        elif any(map(_needs_a_name, does)):
            heals = any(isinstance(step, Heal) and step.who in ("recipient", "selected") for step in does)
            hurt = sorted((one for one in outlook.allies if one.hp < one.max_hp), key=lambda one: one.hp)
            yield from (commands.Use(entry.id, one.id) for one in (hurt if heals else outlook.enemies))
        else:
            yield commands.Use(entry.id)

    def _pays(self, entry: Entry) -> bool:
        """What takes an action, and harms, must not be far behind its weapons."""
        uses = [effect for effect in entry.effects if effect.trigger.type == "on_use"]
        if any(getattr(effect.trigger, "cost", None) != "action" for effect in uses):
            return True
        worth = Worth(self._combat, self._me, entry, self._outlook.enemies[0])
        harm = max(worth.harm_of(effect.do) for effect in uses)
        return not harm or KEEN * harm >= self._weapons.promise

    def _can_use(self, entry: Entry) -> bool:
        costs = [getattr(effect.trigger, "cost", "") for effect in entry.effects if effect.trigger.type == "on_use"]
        # A free use among paid ones could be taken without end.
        return any(self._outlook.can_pay(cost, entry.id) for cost in (["free"] if "free" in costs else costs))


def _needs_a_name(step: BaseStep) -> bool:
    return getattr(step, "who", None) == "recipient" or isinstance(step, MoveZone) or bool(getattr(step, "named", None))
