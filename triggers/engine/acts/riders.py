"""What a weapon of itself adds to a hit: more damage, and steps."""

from functools import partial

from triggers import events
from triggers.content.dice import parse_dice
from triggers.content.spell import Feature
from triggers.engine.acts import register
from triggers.engine.acts.running import BEHAVIORS, Hit
from triggers.engine.effects.firing import Firing
from triggers.engine.errors import HostError
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import INSTANT, Casting
from triggers.engine.verdicts import Act, AfterHit, Attack, Rider


def join(runtime: Runtime, attack: Attack, hit: events.Deed) -> Act[None]:
    """Have them join a hit that stands, ahead of anything else that does."""
    weapon = attack.weapon
    extra = [(parse_dice(dice), kind.casefold()) for dice, kind in weapon.extra_damage]
    riders = tuple(Rider(dice, kind, attack.source) for dice, kind in extra if dice.groups or dice.bonus)
    attack._riders, attack._extras = (*riders, *attack._riders), len(riders)
    if (entry := weapon.on_hit) is None:
        return
    if not (isinstance(entry, Feature) and entry.effects):
        raise HostError(f"The `on_hit` of {weapon.id} must be a Feature with an effect, not {entry!r:.60}.")
    profile = runtime.sheets.profile(attack.attacker)
    casting = Casting(runtime.new_id(), INSTANT, entry, attack.attacker, (attack.target,), 0, profile, {}, {})
    firing = Firing(runtime, casting, entry.effects[0], 0, hit, attack)
    firing.event_id = runtime.bus.record(events.TriggerFired(attack.attacker, entry.id, 0, "immediate"), hit.id)
    earlier = len(attack._after_hit)
    yield from BEHAVIORS[Hit](Hit(entry.effects[0].do, attack, "target"), firing) or ()
    rest = (partial(_afterwards, runtime, casting, steps) for steps in attack._after_hit[earlier:])
    attack._after_hit = (*attack._after_hit[:earlier], *rest)


def _afterwards(runtime: Runtime, casting: Casting, steps: AfterHit, attack: Attack) -> Act[None]:
    """The casting is entered only now, since a host may save the fight between its roll and its damage."""
    register.enter(runtime, casting)
    runtime.now.unfinished.append(casting)
    yield from steps(attack)
    runtime.now.unfinished.remove(casting)
    register.strike_if_spent(runtime, casting)
