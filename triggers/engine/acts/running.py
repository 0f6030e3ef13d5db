"""Running an effect's steps. This is the one seam between acts and steps.

Acts fire effects, and the steps of an effect make acts, so the two call each other without end. Imports need not
follow: steps import acts, and file their behaviours in `BEHAVIORS`, through which acts call them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from triggers import events
from triggers.content import limits
from triggers.content.steps.base import BaseStep
from triggers.content.steps.casting import EndSpell
from triggers.engine.acts import counters
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import frequency_key
from triggers.engine.errors import LimitError, TriggerLoopError
from triggers.engine.tables import Table
from triggers.engine.verdicts import Act, Attack, Nested
from triggers.world import Creature

BEHAVIORS: Table[Act[None] | None] = Table()
"""What each step does, and what taking an offer and joining a hit do. One that never waits may be a plain function."""

_END = EndSpell.model_construct(type="end_spell")
_STACK = 8
"""How many links of a chain share Python's stack."""


class Hit(NamedTuple):
    """Steps that are to join a hit. With a `role`, the creature hit takes it."""

    steps: Sequence[BaseStep]
    attack: Attack
    role: str | None = None


def count_firing(firing: Firing) -> None:
    """Count a firing against its trigger's frequency."""
    if firing.effect.is_limited:
        runtime, casting = firing.runtime, firing.casting
        runtime.journal.set(casting, "fired", {**casting.fired, frequency_key(firing): runtime.ledger.turn})


def fire(firing: Firing) -> Act[None]:
    """Announce an effect, and run it. On a hit that stands, all but its damage waits for the hit's to land."""
    effect, attack = firing.effect, firing.verdict
    if effect.is_limited:
        count_firing(firing)
    fired = events.TriggerFired(firing.owner, firing.casting.entry.id, firing.position, effect.trigger.type)
    firing.event_id = firing.runtime.bus.record(fired)
    if effect.spends:
        with firing.runtime.bus.because(firing.event_id):
            counters.spend(firing.runtime, firing.casting, effect.spends)
    is_joining = not effect.on_cast or firing.casting.entry.joins_hits
    if type(firing.event) is events.AttackHit and isinstance(attack, Attack) and is_joining:
        return chained(firing, BEHAVIORS[Hit](Hit(effect.do, attack), firing) or run(firing, ()))
    return chained(firing, run(firing, effect.do))


def chained(firing: Firing, act: Act[None]) -> Act[None]:
    """Run some of an effect's steps as a link in the chain of effects that set each other off."""
    runtime = firing.runtime
    chain = runtime.now.chain
    chain.append(firing)
    with runtime.bus.because(firing.event_id):
        if len(chain) % _STACK or runtime.now.is_rehearsal:
            yield from act
        elif len(chain) > limits.CHAIN:
            raise past_limit(chain, f"{limits.CHAIN:,} nested effects")
        elif len(links := _links(chain)) - len(set(links)) > limits.REPEATS:
            raise past_limit(chain, f"{limits.REPEATS} nested effects")
        else:
            yield Nested(act)  # type: ignore[misc]  # no host ever sees one
    chain.pop()


def _links(chain: Sequence[Firing]) -> list[tuple[str, int, str, Creature, Creature]]:
    distinct = (firing for index, firing in enumerate(chain) if not index or firing is not chain[index - 1])
    return [(f.source, f.position, f.effect.trigger.type, f.owner, f.subject) for f in distinct]


def past_limit(chain: Sequence[Firing], limit: str) -> LimitError:
    """The error for a chain that has come to a limit. It is a loop only if one of its links stands in it twice."""
    links = _links(chain)
    named = [f"{source} ({trigger}, of {owner})" for source, _, trigger, owner, _ in links]
    if len(set(links)) < len(links):
        return TriggerLoopError._of(named, limit)
    return LimitError(f"{named[0]} set off more than the limit of {limit} allows for one act.")


def run(firing: Firing, nested: Sequence[BaseStep]) -> Act[None]:
    """Run steps in order, until one ends the spell. A rehearsal runs only what needs no dice and no answers."""
    now = firing.runtime.now
    for step in nested:
        if firing.over:
            return
        now.steps_run += 1
        if now.steps_run > limits.STEPS_RUN:
            raise past_limit(now.chain, f"{limits.STEPS_RUN:,} steps")
        if now.is_rehearsal and not step.is_certain():
            if not step.always_ends():
                continue
            step = _END
        if (act := BEHAVIORS[type(step)](step, firing)) is not None:
            yield from act


def run_for(firing: Firing, nested: Sequence[BaseStep], role: str | None, creatures: Sequence[Creature]) -> Act[None]:
    """Run a branch for some of the creatures in a role, if there are any."""
    if creatures and nested:
        with firing.casting_as(role, creatures):
            yield from run(firing, nested)
