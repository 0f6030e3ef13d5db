"""When an effect fires, and on whom. One Aralia trigger can mean several things, so the prose has a say."""

from dataclasses import dataclass, field

from triggers.importing.aim import rides_on_a_hit
from triggers.importing.draft import Draft, Prose
from triggers.importing.fields import Fields, Json
from triggers.importing.header import attack_kind

_FREQUENCIES = {"first_per_turn": "first_per_turn", "once_per_turn": "first_per_turn", "once_per_creature": "once"}
_IN_ZONE = {
    "turn_start": "turn_start", "on_start_turn_in_area": "turn_start", "turn_end": "turn_end",
    "on_end_turn_in_area": "turn_end", "on_move_in_area": "on_target_move",
    "on_enter_area": "on_enter_area", "on_exit_area": "on_exit_area",
}  # fmt: skip
_ACTIONS = "action", "bonus_action", "reaction"


@dataclass
class Moment:
    """One of our triggers, the role that the steps act on, and the step that must surround them."""

    trigger: Json
    who: str = "target"
    when: list[Json] = field(default_factory=list)
    around: Json | None = None

    @property
    def on_cast(self) -> bool:
        """Whether it is part of the cast."""
        return self.trigger["type"] in ("immediate", "after_primary")

    @property
    def on_hit(self) -> bool:
        """Whether an attack has hit already."""
        return bool(self.trigger["type"] == "on_attack_hit")

    @property
    def first_hit(self) -> bool:
        """Whether it is the caster's next hit, and no other."""
        return self.on_hit and self.trigger.get("frequency") == "once" and self.trigger.get("of") == "owner"


def moment_of(draft: Draft, effect: Fields) -> Moment | None:
    """An effect's moment, or `None` if its trigger is unknown or cannot be placed."""
    trigger = effect.child("trigger")
    moment = _moment(draft, effect, trigger)
    if moment is None:
        return None
    trigger.take("type")
    for key in "weaponType", "attackType":
        trigger.child("attackFilter").word(key, "any")
    if moment.on_cast or moment.trigger["type"] == "on_caster_action":
        return moment
    # Our `once` counts for each creature, which is the same thing only where one creature is listened to.
    frequencies = _FREQUENCIES if "zone" in draft.spell else {**_FREQUENCIES, "once": "once"}
    frequency = trigger.lookup("frequency", frequencies) or trigger.lookup("consumption", {"first_hit": "once"})
    if "zone" in draft.spell and draft.prose.says(r"only once per turn"):
        moment.trigger |= {"frequency": "first_per_turn", "group": "zone"}
    elif frequency:
        moment.trigger["frequency"] = frequency
    return moment


def _moment(draft: Draft, effect: Fields, trigger: Fields) -> Moment | None:
    kind, zoned = trigger.peek("type"), "zone" in draft.spell
    if zoned and effect.peek("terrainType") == "damaging":
        if not draft.prose.says(r"for every 5 feet"):
            return None
        draft.assume(effect.place("terrainType"), "The ground deals its damage for each step that ends on it.")
        return Moment({"type": "on_target_move", "of": {"in": "zone"}}, "actor")
    if kind == "immediate" and rides_on_a_hit(draft):
        reach = {"range": "melee"} if Prose(f"{draft.prose} {draft.about(effect)}").says("melee") else {}
        return _next_hit(draft, {**reach, "source": "weapon"})
    if kind in ("immediate", "after_primary"):
        return Moment({"type": kind})
    if zoned and kind in _IN_ZONE:
        if not kind.endswith("_area"):
            draft.assume(trigger.path, f"`{kind}` means the turn of anyone in the area.")
        inside = {} if _IN_ZONE[kind].endswith("_area") else {"of": {"in": "zone"}}
        will = {} if kind.startswith("turn") or "_turn_" in kind else _will(trigger)
        return Moment({"type": _IN_ZONE[kind], **inside, **will}, "actor")
    if kind in ("on_caster_action", "on_granted_action"):
        return _action(draft, effect)
    if zoned and "area" not in draft.spell:
        return None
    if kind in ("turn_start", "turn_end", "on_target_cast"):
        return Moment({"type": kind})
    if kind == "on_target_move":
        return Moment({"type": kind, **_will(trigger)})
    if kind == "on_target_takes_damage":
        return Moment({"type": "on_damage_taken"})
    if kind == "on_target_attack":
        return _attack(draft, effect, attack_kind(trigger))
    return _hit(draft, effect, attack_kind(trigger)) if kind == "on_attack_hit" else None


def _will(trigger: Fields) -> Json:
    will = trigger.word("movementType", "willing", "forced")
    return {"movementType": will} if will else {}


def _next_hit(draft: Draft, kinds: Json) -> Moment:
    if "castOn" not in draft.spell:
        draft.assume("castingTime", "It is meant to be cast after a hit. Here it is cast first, and waits for one.")
    return Moment({"type": "on_attack_hit", "of": "owner", **kinds, "frequency": "once"}, "recipient")


def _hit(draft: Draft, effect: Fields, kinds: Json) -> Moment:
    place, trigger = effect.place("trigger"), {"type": "on_attack_hit", "of": "owner", **kinds}
    if kinds.get("source") == "spell" and draft.prose.says(r"can make a (ranged|melee) spell attack"):
        draft.assume(place, "The hit is that of an attack which the spell lets its caster make.")
        return _action(draft, effect)
    if rides_on_a_hit(draft) or (not draft.lasts and draft.spell["range"]["type"] == "self"):
        return _next_hit(draft, kinds)
    if draft.spell["range"]["type"] == "self":
        return Moment(trigger, "recipient")
    if draft.prose.says(r"you hit (it|the target)\b"):
        return Moment(trigger, "recipient", [{"type": "is", "who": "recipient", "as": "target"}])
    draft.assume(place, "The hits that count are those that the spell's target makes.")
    return Moment({"type": "on_attack_hit", **kinds}, "recipient")


def _attack(draft: Draft, effect: Fields, kinds: Json) -> Moment:
    text, place = draft.about(effect), effect.place("trigger")
    if text.says(r"\bhits (you|the)\b|\b(is|are) hit\b"):
        draft.assume(place, '`on_target_attack` means "is hit" here, and the effect falls on the attacker.')
        reach = {"range": "melee"} if text.says("melee attack") else {}
        held = text.says(r"while you have these hit points")
        when = [{"type": "hit_points", "pool": "temporary", "atLeast": 1}] if held else []
        return Moment({"type": "on_attack_hit", "role": "recipient", **reach, **kinds}, "actor", when)
    if text.says(r"\b(targets|attacks) (you|the)\b|\b(is|are) attacked\b"):
        draft.assume(place, '`on_target_attack` means "is attacked" here, and the effect falls on the attacker.')
        return Moment({"type": "on_target_attack", "role": "recipient", **kinds}, "actor")
    draft.assume(place, '`on_target_attack` means "attacks" here.')
    return Moment({"type": "on_target_attack", **kinds})


def granted_action(draft: Draft, effect: Fields) -> Fields:
    """The entry of any `grantedActions` that sets an effect off."""
    index, damage = draft.effects.index(effect), effect.child("damage").peek("dice")
    for granted in (granted for other in draft.effects for granted in other.children("grantedActions")):
        dice = granted.child("damage").peek("dice") or granted.peek("damageDice")
        if granted.data.get("effectIndices") == [index] or (dice and dice == damage):
            return granted
    return Fields({})


def _action(draft: Draft, effect: Fields) -> Moment:
    """An effect that someone spends an action on, on a later turn."""
    granted, text, place = granted_action(draft, effect), draft.about(effect), effect.place("trigger")
    cost = _cost(draft, effect, granted)
    sustain = {"type": "on_caster_action", "sustainCost": cost}
    harms_on_cast = any(e.child("trigger").peek("type") == "immediate" and "damage" in e for e in draft.effects)
    if "zone" in draft.spell and (feet := text.feet(r"move .{0,30}up to # feet")):
        draft.assume(place, "The action moves the area, and the effect falls on the first creature in its way.")
        granted.number("rangeLimit")
        return Moment(sustain, "selected", around={"type": "move_zone", "feet": feet, "onBump": None})
    if harms_on_cast and not draft.spell.keys() & {"area", "zone"}:
        if effect.child("condition").peek("type") != "always":
            draft.assume(place, "Each later roll is against the spell's first target.")
        return Moment(sustain)
    gift = granted.word("actor", "target") or (draft.spell["range"]["type"] == "touch" and "area" not in draft.spell)
    reach = granted.number("rangeLimit") or draft.prose.feet(r"(?:creature within|range of|exhale a) #[- ]f")
    reach = reach or draft.spell["range"].get("distance", 5)
    draft.assume(place, f"Each use falls on one creature within {reach} feet, which the caster picks.")
    pick = {"type": "select", "around": "target" if gift else "owner", "within": reach, "pick": True, "do": None}
    return Moment({"type": "on_use", "cost": cost["actionType"]} if gift else sustain, "selected", around=pick)


def _cost(draft: Draft, effect: Fields, granted: Fields) -> Json:
    given = effect.child("trigger").child("sustainCost")
    action = granted.word("type", *_ACTIONS) or given.word("actionType", *_ACTIONS)
    given.word("actionType", action or "")
    granted.take("action", "actionKind", "notes", "effectIndices", "damage", "damageDice", "damageType")
    granted.word("frequency", "each_turn", "while_active")
    granted.word("actor", "caster")
    if action and (granted or "optional" in given):
        return {"actionType": action, "optional": given.switch("optional") or "optional" not in given}
    action = action or ("bonus_action" if draft.about(effect).says("bonus action") else "action")
    draft.assume(given.path, f"It takes one {action.replace('_', ' ')}, which may be skipped.")
    given.switch("optional")
    return {"actionType": action, "optional": True}
