"""What the start of a creature's turn brings of itself: what it regains, and its death save."""

from triggers import events
from triggers.content.dice import Dice
from triggers.content.spell import Feature
from triggers.engine.acts import counters, damage, mortality, saves
from triggers.engine.acts.roster import features_of
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import falls_short
from triggers.engine.runtime import Runtime
from triggers.engine.state.ledger import LEGENDARY
from triggers.engine.verdicts import Act, Save
from triggers.world import Creature, Life

_D6 = Dice(((1, 6),))


def regain_legendary(runtime: Runtime, creature: Creature) -> None:
    """Give a creature all its legendary actions back."""
    left = runtime.ledger.pools.get(creature, {}).get(LEGENDARY, 0)
    if spent := runtime.sheets.profile(creature).legendary_actions - left:
        counters.take_from(runtime, creature, LEGENDARY, -spent)


def recharge(runtime: Runtime, creature: Creature) -> Act[None]:
    """Roll for each spent feature that recharges. Those that draw on one pool share a roll."""
    entries = [entry for name in features_of(runtime, creature) if (entry := runtime.entry_of(creature, name))]
    rolled_for: set[str] = set()
    for feature in entries:
        if not (isinstance(feature, Feature) and feature.recharge) or rolled_for.intersection(feature.price):
            continue
        firing = Firing.before_use(runtime, feature, creature)
        if not falls_short(firing, feature.price):
            continue
        rolled_for.update(name for name in feature.price if name not in feature.own_counters)
        roll = yield from runtime.roll(_D6, creature)
        event = events.RechargeRolled(creature, feature.id, feature.recharge, roll.total >= feature.recharge, roll)
        with runtime.bus.because(runtime.bus.record(event)):
            if event.success:
                full = counters.pool_sizes(runtime, creature, entries)
                full |= counters.starting(runtime, feature, creature, 0)
                now = runtime.castings.counters(firing.casting)
                lacking = {name: min(now[name] - full[name], 0) for name in feature.price}
                counters.spend(runtime, firing.casting, lacking)


def death_save(runtime: Runtime, creature: Creature) -> Act[None]:
    """Have a dying creature roll against death."""
    save = Save(creature, "death", 10, None, ("death",))
    yield from saves.make(runtime, save)
    with runtime.bus.because(save.event):
        if save.natural == 20 and runtime.roster.life(creature) is Life.DYING:
            damage.heal(runtime, None, creature, 1)
        is_made = save.natural == 20 or (save.success and (save.natural != 1 or bool(save._outcome)))
        yield from mortality.tally(runtime, creature, is_made, 0 if is_made else 2 if save.natural == 1 else 1)
