"""Bringing the mirror up to date with what the client has changed. A patch sets nothing off."""

from typing import Any

from pydantic.alias_generators import to_camel

from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.content import limits
from triggers.content.creature_checks import check_whole, own_faults
from triggers.content.creatures import CreatureSpec, side_of
from triggers.content.diagnostics import WARNINGS
from triggers.content.document import Document
from triggers.content.errors import did_you_mean, suggesting
from triggers.content.library import Library, with_bundled
from triggers.content.shape import conform, shown
from triggers.content.versions import completed
from triggers.protocol.errors import RpcError
from triggers.protocol.hosted.mirror import Mirror
from triggers.protocol.hosted.params import CallParams, Economy

_WORN = "hp", "max_hp", "temp_hp", "conditions", "slots"
"""What a fight wears down. A combatant holds these itself, and its spec only how they began."""
_READ_ON_JOINING = {"name", "spells", "innate", "features", "pools", "flags", "size", "legendary_actions"}
_FIXED = "id", "base", "exhaustion", "left", "state"


def apply(fight: Fight, mirror: Mirror, given: CallParams, joining: object) -> None:
    """Take in a call's `creatures` and `order`. `joining` is the creature that the call reports as new or changed."""
    for name, patch in given.creatures.items():
        keys = patch.model_extra or {}
        if name in mirror.members:
            _change(fight, mirror, mirror.members[name], keys, name == joining)
        elif name == joining:
            _add(fight, mirror, name, keys)
        else:
            hint = did_you_mean(name, mirror.order) or " A new one comes with engine.creatures.joined."
            raise RpcError("invalid_params", f'In "creatures": there is no creature {shown(name)}.{hint}')
        for key in Economy.model_fields:
            if (value := getattr(patch, key)) is not None:
                mirror.journal.set(mirror.members[name], key, value)
    if given.order is not None:
        if sorted(given.order) != sorted(mirror.order):
            raise RpcError("invalid_params", '"order" must list each creature of the fight once.')
        mirror.journal.set(mirror, "order", tuple(given.order))


def require_fresh(spec: CreatureSpec) -> None:
    """Refuse a newcomer with state that only the engine can give it."""
    if spec.exhaustion:
        raise _fault(spec.id, 'the engine keeps "exhaustion". Give it with engine.conditions.exhaust.')
    if spec.left:
        raise _fault(spec.id, 'the engine keeps what is "left". Give it with engine.creatures.setPool.')


def _add(fight: Fight, mirror: Mirror, name: str, keys: dict[str, Any]) -> None:
    spec = _checked(name, {"id": name} | keys, fight.engine.library)
    require_fresh(spec)
    if spec.id != name:
        raise _fault(name, f'its "id" is {shown(spec.id)}.')
    if len(mirror.order) >= limits.CREATURES:
        raise _fault(name, f"a fight holds at most {limits.CREATURES:,} creatures.")
    mirror.plain._spot(spec.at, side_of(spec.size or "medium"))
    fight.engine.add_content(with_bundled(Library(), spec.needs))
    mirror.enter(Combatant._of(spec), len(mirror.order))


def _change(fight: Fight, mirror: Mirror, member: Combatant, keys: dict[str, Any], is_joining: bool) -> None:
    now = _as_it_stands(member)
    keys = {key: value for key, value in keys.items() if key not in now or repr(value) != repr(now[key])}
    if not keys:
        return
    old, journal = member._spec, mirror.journal
    spec = _checked(member.id, old.to_json() | now | keys, fight.engine.library)
    fresh, sent = Combatant._of(spec), {n for n in CreatureSpec.model_fields if to_camel(n) in keys}
    changed = {name for name in sent - {*_WORN, "at", "team"} if getattr(spec, name) != getattr(old, name)}
    for name in changed.intersection(_FIXED):
        raise _fault(member.id, f'"{name}" cannot be changed here.')
    if not is_joining and (unheard := sorted(changed & _READ_ON_JOINING)):
        raise _fault(member.id, f'send a change of "{to_camel(unheard[0])}" with engine.creatures.joined.')
    if not is_joining and fresh.hp and not member.hp:
        raise _fault(member.id, "raise it from 0 hit points with engine.creatures.joined, or engine.damage.heal.")
    for name in sent.intersection(_WORN):
        journal.set(member, name, getattr(fresh, name))
    if "team" in sent and fresh.team != member.team:
        journal.set(member, "team", fresh.team)
        changed.add("team")
    if changed:
        fight.engine.add_content(with_bundled(Library(), spec.needs))
        _respec(mirror, member, old.model_copy(update={name: getattr(spec, name) for name in changed}))
    if fresh.at != member.at or "size" in changed:
        mirror.put(member, mirror.plain._spot(fresh.at, member.side))


def _respec(mirror: Mirror, member: Combatant, spec: CreatureSpec) -> None:
    """Give a member new numbers of its own. One in another form has them once it changes back."""
    journal, is_itself = mirror.journal, member._sheet == member._spec.sheet()
    mirror.dismiss(member)
    journal.set(member, "_spec", spec)
    journal.set(member, "name", spec.name or spec.id)
    if is_itself:
        journal.set(member, "_sheet", spec.sheet())
        journal.set(member, "side", side_of(spec.size or "medium"))
    mirror.admit(member)


def _as_it_stands(member: Combatant) -> dict[str, Any]:
    return {
        "team": member.team, "at": str(member.at), "hp": member.hp, "maxHp": member.max_hp, "tempHp": member.temp_hp,
        "conditions": sorted(member.conditions), "slots": {str(level): n for level, n in member.slots.items()},
    }  # fmt: skip


def _checked(name: str, keys: dict[str, Any], library: Library) -> CreatureSpec:
    spec, problems = conform(CreatureSpec, Document.of(keys).data, library.vocabulary)
    if spec:
        problems += own_faults(spec)
        spec, more = completed(spec, library)
        problems += (*more, *(() if spec.base else check_whole(spec, library)))
    faults = [problem.message + suggesting(problem.suggestion) for problem in problems if problem.code not in WARNINGS]
    if faults or spec is None:
        raise _fault(name, " ".join(faults[:5]))
    return spec


def _fault(name: str, cause: str) -> RpcError:
    return RpcError("invalid_params", f"In the creature {shown(name)}: {cause}")
