"""What taking an offer does."""

from triggers.engine.acts import casts, economy
from triggers.engine.acts.running import BEHAVIORS, count_firing, fire
from triggers.engine.effects.choices import Choice
from triggers.engine.state.casting import STANDING
from triggers.engine.verdicts import Act


@BEHAVIORS
def _take(choice: Choice) -> Act[None]:
    firing, slot = choice.firing, choice.slots[0] if choice.slots else 0
    runtime, casting = firing.runtime, firing.casting
    # A spell pays its own slot as it is cast.
    yield from economy.charge(runtime, firing.owner, choice.cost, 0 if choice.spell else slot)
    if choice.weapon:
        firing.weapons = (choice.weapon,)
        firing.is_in_reach = len(firing.effect.do) == 1 and not runtime.now.upset
    if choice.spell is casting.entry and choice.spell and casting.kind is STANDING:
        count_firing(firing)
        target = firing.one(choice.spell.cast_on[firing.position].target)
        yield from casts.at_one(runtime, choice.spell, firing.owner, target, slot, firing)
        return
    if choice.spell:
        firing.spell = choice.spell.id, slot
    elif slot:
        firing.slot = slot
    yield from fire(firing)
