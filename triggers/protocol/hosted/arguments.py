"""The arguments of emitters: how each is written in a message, and how it is read."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from triggers.combat.fight import Fight, one_of
from triggers.content import limits
from triggers.content.shape import shown
from triggers.content.words import ABILITIES, SKILLS, Bonus, Count, DamageType, Feet, Label, Status
from triggers.engine import Refusal
from triggers.protocol.errors import RpcError
from triggers.protocol.params import Content
from triggers.world import Weapon


class Scene(NamedTuple):
    """What an argument is read against."""

    fight: Fight
    verdicts: Mapping[str, Any]
    given: Any


Read = Callable[[Scene, Any], Any]


class Argument(NamedTuple):
    """One argument, whichever emitter takes it."""

    type: Any
    description: str
    read: Read = lambda scene, value: value


def _creature(scene: Scene, name: str) -> str:
    return scene.fight.find(name).id


def _square(scene: Scene, name: str) -> str:
    return scene.fight.field.plain.square(name)


def _each(read: Read) -> Read:
    return lambda scene, values: [read(scene, value) for value in values]


def _weapon(scene: Scene, name: str) -> Weapon:
    owner, attacks = (
        scene.fight.find(getattr(scene.given, "attacker", None) or scene.given.caster),
        scene.fight.engine.attacks,
    )
    held = {weapon.id: weapon for weapon in (attacks.unarmed(owner.id), *attacks.weapons(owner.id))}
    return held[one_of(name, held, "unknown_weapon", f"{owner.name} has no weapon")]


def _verdict(act: str) -> Argument:
    def read(scene: Scene, name: str) -> Any:
        verdict = scene.verdicts.get(name)
        if verdict is None or verdict.act != act:
            raise RpcError("invalid_params", f"No {act} {shown(name)} is open: it was stopped, is over, or never was.")
        for who in "mover", "attacker", "creature", "target":
            if scene.fight.engine.creatures.has_left(getattr(verdict, who, None)):
                raise Refusal("not_in_combat", f"{getattr(verdict, who)} has left the fight.")
        return verdict

    return Argument(str, f"The `id` of the {act}'s verdict or request.", read)


def _who(description: str) -> Argument:
    return Argument(str, description, _creature)


def _where(description: str) -> Argument:
    return Argument(str, description, _square)


def _list(item: Any) -> Any:
    return Annotated[list[item], Field(max_length=limits.CREATURES)]


_AMOUNTS = Count | Annotated[dict[DamageType, Count], Field(min_length=1)]
_ROLLED: Any = (*ABILITIES, "death", "spellcasting", *SKILLS)

ARGUMENTS = {
    **{act: _verdict(act) for act in ("step", "attack", "damage", "save", "check", "cast")},
    "creature": _who("The creature."),
    "mover": _who("Who moves."),
    "attacker": _who("Who attacks."),
    "caster": _who("Who casts."),
    "dealer": _who("Who deals it, if anyone."),
    "healer": _who("Who heals, if anyone."),
    "target": _who("Whom it goes at."),
    "forced_by": _who("Who calls for the roll."),
    "away_from": _who("Who pushes."),
    "toward": _who("Who pulls."),
    "on": _who("Of several castings, the one on this target."),
    "targets": Argument(_list(str), "Whom it goes at.", _each(_creature)),
    "to": _where("The square stepped onto."),
    "place": _where("The square stepped onto."),
    "destination": _where("The square stepped onto."),
    "origin": _where("The square that is left."),
    "at": _where("The square that is aimed at."),
    "through": _where("For a wall, its other end."),
    "also": Argument(_list(str), "For an area that lies at several places, the others.", _each(_square)),
    "path": Argument(Annotated[_list(str), Field(min_length=1)], "The squares, in order.", _each(_square)),
    "weapon": Argument(str, "The id of one of its weapons.", _weapon),
    "movement_type": Argument(Literal["willing", "compelled", "forced"], "Whose choice it is; `willing` if left out."),
    "mode": Argument(Literal["walk", "teleport", "slide"], "The way of moving; `walk` if left out."),
    "more": Argument(bool, "Whether steps remain, so that a mover who was marked is asked about them."),
    "difficult": Argument(bool, "Whether the client's own ground there is difficult."),
    "feet": Argument(Feet, "How far."),
    "tags": Argument(_list(Label), "Tags that triggers can filter on, such as `opportunity`."),
    "total": Argument(Bonus, "The client's roll, with the verdict's `bonus`."),
    "natural": Argument(Annotated[int, Field(ge=1, le=20)], "The d20's face, if 1s and 20s count."),
    "critical": Argument(bool, "Whether a hit is critical, whatever the face."),
    "armor_class": Argument(Bonus, "The target's, without what castings add."),
    "points": Argument(Count, "Hit points."),
    "amount": Argument(_AMOUNTS, "Hit points of the `damageType`, or else hit points by type."),
    "landed": Argument(_AMOUNTS, "What the client took off, in all or by type, if its own rules changed that."),
    "moved": Argument(Count, "The feet that it has already used this turn."),
    "dashes": Argument(Count, "How often it has dashed this turn."),
    "concentration": Argument(bool, "Whether it takes concentration. If so, `after` starts a casting for it."),
    "pool": Argument(str, "The name of one of its `pools`."),
    "left": Argument(Count, "The uses that remain."),
    "length": Argument(Literal["short", "long"], "Which rest."),
    "content": Argument(Content, "Edited spells, features and stat blocks."),
    "damage_type": Argument(DamageType, "The type of the damage."),
    "ability": Argument(Literal[_ROLLED], "The ability. For a check, it may be a skill."),
    "dc": Argument(Bonus, "The number to meet."),
    "bonus": Argument(Bonus, "In place of its Dexterity modifier."),
    "spell": Argument(Label, "The spell's id."),
    "source": Argument(Label, "The id of the feature or spell."),
    "slot": Argument(Annotated[int, Field(ge=0, le=9)], "The level of the slot."),
    "does": Argument(list[Literal["harm", "attack", "damage", "heal"]], "What it does, for a ward to know it by."),
    "area": Argument(bool, "Whether it covers an area."),
    "range": Argument(Feet, "How far it reaches."),
    "casting": Argument(Count, "The casting's id."),
    "kind": Argument(Literal["action", "bonus_action", "reaction", "attack", "free"], "What is spent."),
    "purpose": Argument(Literal["attack", "off_hand", "dash", "disengage", "dodge"], "What it is spent on."),
    "attacks": Argument(Count, "The creature's usual attacks for one action."),
    "action": Argument(Label, "The action, such as `dodge` or `grapple`."),
    "name": Argument(Status, "The status condition."),
    "present": Argument(bool, "True if it is gained, false if it is lost."),
    "levels": Argument(Annotated[int, Field(ge=-6, le=6)], "How many to add; 1 if left out."),
}
