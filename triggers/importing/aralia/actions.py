"""Effects that someone spends an action on after the cast."""

from triggers.content import limits
from triggers.importing.aralia.draft import Draft, trigger_type
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.moment import Moment
from triggers.importing.common import Json

_ACTIONS = "action", "bonus_action", "reaction"


def granted_action(draft: Draft, effect: Fields) -> Fields:
    """The entry of any `grantedActions` that sets an effect off."""
    index, damage = draft.effects.index(effect), effect.child("damage").peek("dice")
    for granted in draft.entries("grantedActions"):
        dice = granted.child("damage").peek("dice") or granted.peek("damageDice")
        indices = granted.data.get("effectIndices")
        if (isinstance(indices, list) and index in indices) or (dice and dice == damage):
            return granted
    return Fields({})


def action_moments(draft: Draft, effect: Fields) -> list[Moment]:
    """A sustain, or an action that the spell gives its target."""
    spell, granted, place = draft.spell, granted_action(draft, effect), effect.place("trigger")
    cost = _cost(draft, effect, granted)
    sustain = {"type": "on_caster_action", "sustainCost": cost}
    if "zone" in spell and (feet := draft.about(effect).feet(r"move .{0,30}up to # feet")):
        draft.assume(place, "The action moves the area, and the effect falls on the first creature in its way.")
        granted.number("rangeLimit")
        return [Moment(sustain, "selected", around={"type": "move_zone", "feet": feet, "onBump": None})]
    harms_on_cast = any(trigger_type(other) == "immediate" and "damage" in other for other in draft.effects)
    roll = effect.child("condition").peek("type")
    if harms_on_cast and roll != "hit" and not spell.keys() & {"area", "zone"}:
        if roll != "always":
            draft.assume(place, "Each later roll is against the spell's first target.")
        return [Moment(sustain)]
    gift = granted.word("actor", "target") or (spell["range"]["type"] == "touch" and "area" not in spell)
    reach = _reach(draft, granted, moves=harms_on_cast)
    draft.assume(place, f"Each use falls on one creature within {reach} feet, which the caster picks.")
    pick = {"type": "select", "around": "target" if gift else "owner", "within": reach, "pick": True, "do": None}
    if "healing" in effect:
        pick["side"] = "anyone"
    use = {"type": "on_use", "cost": cost["actionType"]}
    triggers = [use if gift else sustain]
    if not (gift or harms_on_cast):
        # A sustain falls due only from the next turn on, and these can come sooner.
        if draft.prose.says(r"when you cast (this|the) spell, or"):
            triggers.append({"type": "immediate"})
        elif cost["optional"] and cost["actionType"] not in (spell["castingTime"]["unit"], "reaction"):
            triggers.append({**use, "of": "owner"})
    return [Moment(trigger, "selected", around=pick) for trigger in triggers]


def _reach(draft: Draft, granted: Fields, moves: bool) -> int:
    """How far a use reaches. If it `moves` what struck on the cast, the distances given are those of that thing."""
    spell = draft.spell
    whole = spell["range"].get("distance") or spell.get("area", {}).get("size") or 5
    named = None if moves else granted.number("rangeLimit") or draft.prose.feet(r"(?:within|range of|exhale a) #[- ]f")
    return draft.bounded(granted.place("rangeLimit"), named or whole, limits.FEET)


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
