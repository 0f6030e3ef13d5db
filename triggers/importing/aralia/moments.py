"""Reading a trigger. One Aralia trigger can mean several things, so the prose has a say."""

from triggers.importing.aralia.actions import action_moments
from triggers.importing.aralia.aim import rides_on_a_hit
from triggers.importing.aralia.draft import Draft, Prose, trigger_type
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.header import attack_kind
from triggers.importing.aralia.moment import NOT_AT_OWNER, Moment
from triggers.importing.aralia.zones import described_moments, listening, stated_moments
from triggers.importing.common import Json

_FREQUENCIES = {"first_per_turn": "first_per_turn", "once_per_turn": "first_per_turn", "once_per_creature": "once"}
_CONSUMPTIONS = {"first_hit": "once", "per_turn": "first_per_turn"}
_PLAIN = (
    "on_enter_area", "on_exit_area", "on_move_in_area", "on_start_turn_in_area", "on_end_turn_in_area",
)  # fmt: skip
"""The triggers of an area that can mean only one thing."""


def moments_of(draft: Draft, effect: Fields) -> list[Moment]:
    """An effect's moments. There are none if its trigger is unknown, or waits on something that we cannot see."""
    trigger = effect.child("trigger")
    if "onlyIf" in trigger or _is_scheduled(draft, effect):
        return []
    moments = _moments(draft, effect, trigger)
    if moments:
        trigger.take("type")
        for key in "weaponType", "attackType":
            trigger.child("attackFilter").word(key, "any")
    for moment in moments:
        if not (moment.on_cast or moment.around):
            moment.trigger |= _frequency(draft, trigger, moment)
    return moments


def _is_scheduled(draft: Draft, effect: Fields) -> bool:
    stages = (stage.data.get("effectIndices") for stage in draft.source.child("effectSchedule").children("entries"))
    return any(isinstance(indices, list) and draft.effects.index(effect) in indices for indices in stages)


def _frequency(draft: Draft, trigger: Fields, moment: Moment) -> Json:
    if moment.trigger["type"] == "on_caster_action":
        return {}
    zoned = "zone" in draft.spell
    # Our `once` counts for each creature, which is the same thing only where one creature is listened to.
    frequency = trigger.lookup("frequency", _FREQUENCIES if zoned else {**_FREQUENCIES, "once": "once"})
    frequency = frequency or trigger.lookup("consumption", _CONSUMPTIONS)
    if zoned and (trigger.switch("oncePerTurn") or draft.prose.says(r"only once per turn")):
        return {"frequency": "first_per_turn", "group": "zone"}
    if frequency == "once" and zoned:
        return {"frequency": frequency, "group": "once"}
    return {"frequency": frequency} if frequency else {}


def _moments(draft: Draft, effect: Fields, trigger: Fields) -> list[Moment]:
    kind, zoned = trigger_type(effect), "zone" in draft.spell
    if zoned and effect.peek("terrainType") == "damaging" and draft.prose.says(r"for every 5 feet"):
        draft.assume(effect.place("terrainType"), "The ground deals its damage for each step that ends on it.")
        return [_in_zone("on_target_move", trigger)]
    if zoned and (stated := stated_moments(effect)):
        kinds = stated + described_moments(draft, effect)
        if kinds != stated or kind not in _PLAIN or "areaTiming" in trigger:
            draft.assume(trigger.path, f"It falls on anyone in the area, at: {', '.join(kinds)}.")
        return [_in_zone(one, trigger) for one in kinds]
    if effect.peek("terrainType") == "damaging":
        return []
    if kind == "immediate" and rides_on_a_hit(draft):
        reach = {"range": "melee"} if Prose(f"{draft.prose} {draft.about(effect)}").says("melee") else {}
        pending = attack_kind(draft.source.child("pendingAttackTrigger"))
        return [_next_hit(draft, {**reach, "source": "weapon", **pending})]
    if kind in ("immediate", "after_primary"):
        return [Moment({"type": kind})]
    if kind in ("on_caster_action", "on_granted_action"):
        return action_moments(draft, effect)
    if zoned and "area" not in draft.spell:
        return []  # The rest listen to the spell's targets, and it has none.
    if kind == "on_attack_hit":
        return _hit(draft, effect, attack_kind(trigger))
    if kind == "on_target_attack":
        return [_attack(draft, effect, attack_kind(trigger))]
    if kind == "on_target_move":
        return [Moment({"type": kind, **_will(trigger)})]
    if kind == "on_target_takes_damage":
        return [Moment({"type": "on_damage_taken"})]
    return [Moment({"type": kind})] if kind in ("turn_start", "turn_end", "on_target_cast") else []


def _in_zone(kind: str, trigger: Fields) -> Moment:
    if kind == "immediate":
        return Moment({"type": kind})
    return Moment(listening(kind) | ({} if kind.startswith("turn") else _will(trigger)), "actor")


def _will(trigger: Fields) -> Json:
    will = trigger.word("movementType", "willing", "forced")
    return {"movementType": will} if will else {}


def _next_hit(draft: Draft, kinds: Json) -> Moment:
    if "castOn" not in draft.spell:
        draft.assume("castingTime", "It is meant to be cast after a hit. Here it is cast first, and waits for one.")
    return Moment({"type": "on_attack_hit", "of": "owner", **kinds, "frequency": "once"}, "recipient")


def _hit(draft: Draft, effect: Fields, kinds: Json) -> list[Moment]:
    place, trigger = effect.place("trigger"), {"type": "on_attack_hit", "of": "owner", **kinds}
    on_self = draft.spell["range"]["type"] == "self"
    if kinds.get("source") == "spell" and draft.prose.says(r"can make a (ranged|melee) spell attack"):
        draft.assume(place, "The hit is that of an attack which the spell lets its caster make.")
        return action_moments(draft, effect)
    if _is_struck(draft.about(effect)):
        return [_attack(draft, effect, kinds)]
    if rides_on_a_hit(draft) or (on_self and not draft.lasts):
        return [_next_hit(draft, kinds)]
    if on_self:
        return [Moment(trigger, "recipient")]
    if draft.prose.says(r"you (hit|deal damage to) (it|the target)\b"):
        return [Moment(trigger, "recipient", [{"type": "is", "who": "recipient", "as": "target"}])]
    draft.assume(place, "The hits that count are those that the spell's target makes.")
    return [Moment({"type": "on_attack_hit", **kinds}, "recipient")]


def _is_struck(text: Prose) -> bool:
    return bool(text.says(r"(creature|attacker)[^.,;]{0,40} hits (you|the caster)\b"))


def _attack(draft: Draft, effect: Fields, kinds: Json) -> Moment:
    text, place = draft.about(effect), effect.place("trigger")
    if text.says(r"\bhits (you|the)\b|\b(is|are) hit\b"):
        draft.assume(place, 'The trigger means "is hit" here, and the effect falls on the attacker.')
        reach = {"range": "melee"} if text.says("melee attack") else {}
        held = text.says(r"while you have these hit points")
        when = [{"type": "hit_points", "pool": "temporary", "atLeast": 1}] if held else []
        return Moment({"type": "on_attack_hit", "role": "recipient", **reach, **kinds}, "actor", when)
    if text.says(r"\b(targets|attacks) (you|the)\b|\b(is|are) attacked\b"):
        draft.assume(place, '`on_target_attack` means "is attacked" here, and the effect falls on the attacker.')
        return Moment({"type": "on_target_attack", "role": "recipient", **kinds}, "actor")
    draft.assume(place, '`on_target_attack` means "attacks" here.')
    others = text.says(r"someone else|other than (you|the caster)")
    return Moment({"type": "on_target_attack", **kinds}, when=[NOT_AT_OWNER] if others else [])
