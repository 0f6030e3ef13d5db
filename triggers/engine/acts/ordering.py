"""The effects at a turn's start or end, which a setting lets the active creature put in order."""

from collections.abc import Sequence

from triggers.engine.acts.dispatch import dispatch
from triggers.engine.effects.matching import match
from triggers.engine.questions import Option
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.engine.state.subscriptions import Candidate, in_order
from triggers.engine.verdicts import Act
from triggers.world import Creature


def at_the_edge(runtime: Runtime, creature: Creature, candidates: Sequence[Candidate]) -> Act[None]:
    """Fire them. The effects of one casting stay together, and offers come last."""
    waiting = list(in_order(candidates))
    while runtime.settings.choose_order and runtime.roster.is_present(creature):
        live = yield from runtime.measured(_about_to_fire, runtime, waiting)
        if len(live) < 2:
            break
        sources = [casting.entry.id for casting in live]
        options = [
            Option(
                source if source not in sources[:index] else f"{source}-{sources[: index + 1].count(source)}",
                f"{runtime.roster.name(casting.owner)}'s {casting.entry.name}",
                source,
            )
            for index, (source, casting) in enumerate(zip(sources, live, strict=True))
        ]
        with runtime.bus.because(waiting[0][2].id):
            text = f"Which effect comes next for {runtime.roster.name(creature)}?"
            reply = yield from runtime.ask("choice", creature, text, options, can_decline=False, default=options[0].id)
        picked = [one for one in waiting if one[0].casting == live[reply.choice or 0].id and not one[0].effect.offer]
        waiting = [one for one in waiting if all(one is not other for other in picked)]
        yield from dispatch(runtime, picked)
    yield from dispatch(runtime, waiting)


def _about_to_fire(runtime: Runtime, candidates: Sequence[Candidate]) -> list[Casting]:
    found = (match(runtime, candidate, None) for candidate in candidates if not candidate[0].effect.offer)
    return list(dict.fromkeys(firing.casting for firing in found if not isinstance(firing, str)))
