"""Steps that bring creatures into the fight, take them out of it, or make them something else."""

from itertools import count
from typing import Any

from triggers import events
from triggers.content import limits
from triggers.content.creatures import StatBlock
from triggers.content.dice import adding
from triggers.content.steps import creatures as words
from triggers.content.versions import stat_blocks
from triggers.engine.acts import ending, forms, grants, maximum, mortality, presence, roster
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import number
from triggers.engine.errors import HostError
from triggers.engine.questions import Option
from triggers.engine.state.casting import LASTING, STANDING
from triggers.engine.state.grants import Controlled, Form, Summoned
from triggers.engine.steps.health import buffer
from triggers.engine.steps.lasting import give
from triggers.engine.verdicts import Act, Summon
from triggers.world import Creature

_BOUNDS = {"hp": (1, limits.NUMBER), "ac": (0, 1000), "level": (1, 30), "attacks": (1, 100), "spell_dc": (0, 1000)}


def _pick(step: words.OfStatBlocks, firing: Firing, text: str, most: float | None = None) -> Act[StatBlock | None]:
    """The stat block that the owner picks, of those that are no stronger than the step, or `most`, allows."""
    runtime = firing.runtime
    bounds = [
        n for n in (most, None if step.max_challenge is None else number(step.max_challenge, firing)) if n is not None
    ]
    blocks = [block for block in stat_blocks(step, runtime.library) if all((block.rating or 0) <= n for n in bounds)]
    if len(blocks) > 1 and runtime.roster.is_present(firing.owner):
        options = [Option(block.id, block.name or block.id, firing.source) for block in blocks]
        text = f"{firing.casting.entry.name}: {text}"
        reply = yield from runtime.ask("choice", firing.owner, text, options, can_decline=False, default=options[0].id)
        blocks = blocks[reply.choice or 0 :]
    if blocks:
        forms.take_in(runtime, blocks[0])
    return blocks[0] if blocks else None


@BEHAVIORS
def _summon(step: words.Summon, firing: Firing) -> Act[None]:
    runtime, casting, owner = firing.runtime, firing.casting, firing.owner
    center = firing.one(step.around or "owner")
    is_there = runtime.roster.is_present(center) and center not in runtime.ledger.off_map
    if casting.ended or not (is_there and runtime.roster.is_present(owner)):
        return
    if (block := (yield from _pick(step, firing, "what is summoned?"))) is None:
        return
    place = runtime.geometry.position(center) if step.around or firing.place is None else firing.place
    block, made = _scaled(block, step.stats, firing), list[Creature]()
    for _ in range(min(number(step.count, firing), limits.TARGETS)):
        ids = (f"{block.id[:70].rstrip('-')}-{n}" for n in count(1))
        name = next(name for name in ids if name not in runtime.ledger.members and name not in runtime.ledger.gone)
        request = Summon(name, block, owner, made[-1] if made else owner, place)
        is_the_hosts = "summon" in runtime.host_resolves or runtime.host.summons is None
        new = (yield from runtime.request(request)) if is_the_hosts else runtime.host.summons.summon(request)  # type: ignore[union-attr]
        if new is None:
            break
        if new not in runtime.host.world.creatures():
            raise HostError(f"A summons must come to a creature of the world, or to None, not to {new!r:.60}.")
        roster.join(runtime, new)
        made.append(new)
        if casting.kind in (LASTING, STANDING):
            grants.give(runtime, new, casting, Summoned("strays" if step.strays else "summoned"))
    if made and casting.kind is LASTING:
        yield from ending.retarget(runtime, casting, (*casting.targets, *made))
    firing.target = tuple(made)


def _scaled(block: StatBlock, stats: words.Scaling | None, firing: Firing) -> StatBlock:
    numbers = {name: number(value, firing) for name, value in stats or () if value is not None}
    keys: dict[str, Any] = {k: min(max(numbers[k], low), high) for k, (low, high) in _BOUNDS.items() if k in numbers}
    keys |= {"max_hp": None} if "hp" in keys else {}
    keys["weapons"] = [
        weapon.model_copy(
            update={
                "bonus": numbers.get("attack_bonus", weapon.bonus),
                "damage": adding(weapon.damage, numbers.get("damage_bonus", 0)),
            }
        )
        for weapon in block.weapons
    ]
    return block.model_copy(update=keys | {"reactions": firing.runtime.sheets.profile(firing.owner).reactions})


@BEHAVIORS
def _transform(step: words.Transform, firing: Firing) -> Act[None]:
    runtime, health, world = firing.runtime, firing.runtime.host.health, firing.runtime.host.forms
    assert health is not None
    assert world is not None
    # A feature that is always on would be lost with the rest, and take the form with it.
    keeps = (*(step.keeps or ()), *(["features"] if firing.casting.kind is STANDING else []))
    for creature in filter(runtime.roster.is_up, firing.group(step.who)):
        if runtime.roster.has_flag(creature, "no_shapeshift"):
            runtime.bus.record(events.Unaffected(creature, firing.source, "it cannot change its form"))
            continue
        own, had = world.own_sheet(creature).profile, health.hit_points(creature)
        most = (own.level if own.challenge is None else own.challenge) if step.no_stronger else None
        with firing.focus(step.who, creature):
            block = yield from _pick(step, firing, f"what does {runtime.roster.name(creature)} become?", most)
        if block is None:
            runtime.bus.record(events.Unaffected(creature, firing.source, "no form is weak enough"))
            continue
        grants.take(runtime, creature, lambda grant: type(grant.gift) is Form and grant.casting == firing.casting.id)
        yield from mortality.lose_form(runtime, creature, "replaced")
        if not runtime.roster.is_up(creature):
            continue
        full, gift = max(block.max_hp or block.hp, 1), Form(block.id, keeps)
        if step.hit_points in ("replace", "capped"):
            gift = Form(block.id, keeps, health.hit_points(creature), health.max_hit_points(creature) - full)
        if give(step, firing, creature, gift):
            forms.announce(runtime, creature, block.id)
            if gift.hp is not None:
                maximum.put(runtime, creature, had if step.hit_points == "capped" else full, full)
            elif step.hit_points == "temporary":
                buffer(firing, creature, full)
            forms.reshape(runtime, creature)


@BEHAVIORS
def _banish(step: words.Banish, firing: Firing) -> None:
    for creature in firing.reachable(step.who):
        if step.until == "removed":
            presence.send_off(firing.runtime, creature)
        elif not firing.runtime.roster.bears(creature, presence.GONE) and give(step, firing, creature, presence.AWAY):
            presence.settle(firing.runtime, creature)


@BEHAVIORS
def _control(step: words.Control, firing: Firing) -> None:
    for creature in firing.reachable(step.who):
        if creature != firing.owner and give(
            step, firing, creature, gift := Controlled("shared" if step.shares_reaction else "own")
        ):
            presence.take_sides(gift, firing.runtime, creature)
