"""Steps that give a creature more to do in its turn."""

from triggers.content.steps import actions as words
from triggers.engine.acts import economy
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects.firing import Firing
from triggers.engine.state.grants import ExtraAction
from triggers.engine.steps.lasting import give


@BEHAVIORS
def _extra_action(step: words.ExtraAction, firing: Firing) -> None:
    for creature in firing.group(step.who):
        give(step, firing, creature, ExtraAction(step.cost, tuple(step.only or ()), step.attacks, bool(step.instead)))


@BEHAVIORS
def _take_action(step: words.TakeAction, firing: Firing) -> None:
    runtime = firing.runtime
    for creature in filter(runtime.roster.is_able, firing.group(step.who)):
        if step.action == "dash" and runtime.host.dashing is not None:
            runtime.host.dashing.dash(creature)
        economy.taken(runtime, creature, step.action)
