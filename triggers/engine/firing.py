"""One effect at work: who has which role, and what the numbers come to."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from triggers.content.amounts import Amount, Sum
from triggers.content.dice import Dice
from triggers.content.spell import Effect
from triggers.engine.ledger import Casting
from triggers.engine.verdicts import Attack, Cast, Damage, Verdict
from triggers.events import Deed
from triggers.world import Creature, Place, Profile, Weapon

if TYPE_CHECKING:
    from triggers.engine.runtime import Runtime


class Firing:
    """An effect that is being tested, or whose steps are running."""

    actor: Creature | None = None
    recipient: Creature | None = None
    subject: Creature | None = None
    """The creature listened to, for which a frequency is counted."""
    selected: tuple[Creature, ...] = ()
    zone: tuple[Creature, ...] | None = None
    """Inside a step on the zone, those in it that the branch is for."""
    place: Place | None = None
    weapons: Sequence[Weapon] | None = None
    """The weapons whose reach is being crossed, or the one that was picked."""
    spell: tuple[str, int] | None = None
    """The spell and slot that were picked for a `cast` step."""
    halved: Sequence[Creature] = ()
    dealt = 0
    fixed = False
    """Whether its spell was cast at one creature alone, so that its attacks can go at no other."""
    over = False
    event_id = 0

    def __init__(
        self,
        runtime: "Runtime",
        casting: Casting,
        effect: Effect,
        position: int,
        event: Deed | None,
        verdict: Verdict | None,
    ) -> None:
        self.runtime = runtime
        self.casting = casting
        self.effect = effect
        self.position = position
        self.event = event
        self.verdict = verdict
        self.owner = casting.owner
        self.target = casting.targets

    @property
    def source(self) -> str:
        """The id of the spell or feature."""
        return self.casting.entry.id

    @property
    def profile(self) -> Profile:
        """The owner's numbers: as they were at the cast, or as they are for what is always on."""
        return self.casting.profile or self.runtime.view.world.profile(self.owner)

    @property
    def attack(self) -> Attack | None:
        """The attack being answered, or the one whose damage is."""
        verdict = self.verdict
        return verdict if isinstance(verdict, Attack) else verdict._attack if isinstance(verdict, Damage) else None

    def one(self, role: str) -> Creature | None:
        """The creature in a role, or the first of them."""
        held = getattr(self, role)
        return (held[0] if held else None) if type(held) is tuple else held

    def group(self, role: str | None) -> tuple[Creature, ...]:
        """The creatures in a role that are still in the fight."""
        held = getattr(self, role or "target")
        if role == "zone" and held is None:
            zones, zone = self.runtime.zones, self.casting.entry.zone
            shape = zones.shape(self.casting)
            return zones.caught(zone, shape, self.owner, self.casting.shape is None) if zone else ()
        if type(held) is not tuple:
            return (held,) if self.runtime.view.present(held) else ()
        return tuple(filter(self.runtime.view.present, held))

    def living(self, role: str | None) -> tuple[Creature, ...]:
        """The creatures in a role that are up."""
        return tuple(filter(self.runtime.view.is_up, self.group(role)))

    def names(self) -> dict[str, str]:
        """What to call each role in a sentence."""
        roles = ("owner", "target", "actor", "recipient", "selected")
        names = {role: self.runtime.view.name(self.one(role)) for role in roles}
        return names | {"zone": "the zone", "destination": "the step's end"}

    def number(self, number: int | Sum) -> int:
        """What a number or sum comes to."""
        return number if isinstance(number, int) else number.base + self._quantity(number.plus)

    def dice(self, amount: Amount) -> Dice:
        """What an amount comes to, before it is rolled."""
        dice = amount.scaled(self.profile.level, self.casting.slot, self.casting.entry.level)
        return Dice(dice.groups, dice.bonus + self._quantity(amount.plus)) if amount.plus else dice

    def damage_type(self, written: str, attack: Attack | None = None) -> str:
        """A damage type, with `same` worked out."""
        if written != "same":
            return written
        attack = attack or self.attack
        answered = self.verdict.damage_type if isinstance(self.verdict, Damage) else None
        if attack and not answered:
            answered = (
                attack._riders[0].damage_type if attack.is_spell and attack._riders else attack.weapon.damage_type
            )
        return self.casting.damage_type or answered or "force"

    def _quantity(self, name: str) -> int:
        if name == "slot":
            return self.casting.slot
        if name == "spell_level":
            return self.verdict.slot if isinstance(self.verdict, Cast) else 0
        if name in ("damage", "half_damage"):
            answered = self.verdict if isinstance(self.verdict, Damage) else None
            damage = sum(part.amount for part in answered.parts) if answered else self.dealt
            return damage if name == "damage" else damage // 2
        profile = self.profile
        return getattr(profile, name) if name in ("level", "spell_modifier") else profile.modifiers.get(name, 0)
