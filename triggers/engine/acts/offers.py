"""Whether a creature takes an offer: by its policy, or else by asking."""

from collections import Counter

from triggers.engine.effects.choices import Choice
from triggers.engine.effects.helping import helps
from triggers.engine.questions import Option
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act
from triggers.world import Creature, Policy, Profile


def by_policy(runtime: Runtime, owner: Creature, choices: list[Choice]) -> tuple[Choice | None, list[Choice]]:
    """Of choices that are all free or all reactions: the one that a creature takes unasked, or else those to `ask`."""
    profile, open_ones = runtime.sheets.profile(owner), []
    for choice in choices:
        policy = _policy(profile, choice)
        if policy == "never" or (policy in ("ask_if_useful", "always_if_useful") and helps(choice) is False):
            continue
        if policy in ("always", "always_if_useful"):
            return choice, []
        open_ones.append(choice)
    return None, open_ones


def _policy(profile: Profile, choice: Choice) -> Policy:
    """A creature's `reactions` never takes or declines a free offer for it, but it may spare it a useless one."""
    own = profile.policies
    if own and (policy := own.get(choice.spell.id if choice.spell else "") or own.get(choice.firing.source)):
        return policy
    if choice.kind == "reaction":
        return profile.reactions
    return "ask_if_useful" if profile.reactions.endswith("_if_useful") else "ask"


def ask(runtime: Runtime, owner: Creature, choices: list[Choice]) -> Act[Choice | None]:
    """The choice that a creature's player picks, if any."""
    kind, event, firing = choices[0].kind, choices[0].candidate[2], choices[0].firing
    options, names = _options(choices), firing.names()
    offered = options[0].text if len(options) == 1 else "react" if kind == "reaction" else "use one of these"
    text = f"{firing.effect.trigger.occasion(event, names)}. Will {names['owner']} {offered}?"
    about = () if event.actor is None else (event.actor,)
    reply = yield from runtime.ask(
        kind, owner, text, options, about=about, occasion=getattr(event, "destination", None)
    )
    if reply.choice is None:
        return None
    choice = choices[reply.choice]
    return choice._replace(slots=(reply.slot,)) if reply.slot else choice


def _options(choices: list[Choice]) -> list[Option]:
    """An option is named for its spell or weapon, and for its source too where that is not enough."""
    names = [c.spell.id if c.spell else c.weapon.id if c.weapon else c.firing.source for c in choices]
    shared, seen = Counter(names), Counter[str]()
    options = []
    for name, choice in zip(names, choices, strict=True):
        firing = choice.firing
        title = firing.casting.entry.name
        if shared[name] > 1 and name != firing.source:
            name = f"{firing.source}-{name}"
        seen[name] += 1
        if choice.spell:
            text = f"cast {choice.spell.name}"
        else:
            text = f"attack with {choice.weapon.id} ({title})" if choice.weapon else f"use {title}"
        tags = tuple(getattr(firing.effect.lead, "tags", ()))
        price = choice.cost, dict(firing.effect.spends or {})
        name = name if seen[name] == 1 else f"{name}-{seen[name]}"
        options.append(Option(name, text, firing.source, choice.slots, tags, None, *price, helps(choice)))
    return options
