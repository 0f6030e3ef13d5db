"""One effect at work: who has which role, and what the numbers come to."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from triggers.content.amounts import Amount, Sum, each
from triggers.content.dice import Dice
from triggers.content.spell import Effect
from triggers.engine.ledger import Casting, own_number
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
    """Those who take half of the `damage` step that is about to run."""
    halving_save: str | None = None
    """The ability of the save that halves it, if one does."""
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
        self.slot = casting.slot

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
        return number if isinstance(number, int) else number.base + self._sum(number.plus, number.of)

    def dice(self, amount: Amount) -> Dice:
        """What an amount comes to, before it is rolled."""
        dice = amount.scaled(self.profile.level, self.slot, self.effect.slot or self.casting.entry.level)
        return Dice(dice.groups, dice.bonus + self._sum(amount.plus, "owner")) if amount.plus else dice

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

    def _sum(self, quantities: str | Sequence[str], whose: str) -> int:
        view, creature = self.runtime.view, self.one(whose)
        profile = self.profile if whose == "owner" else view.world.profile(creature) if view.present(creature) else None
        return sum(self._quantity(name, profile) for name in each(quantities))

    def _quantity(self, name: str, profile: Profile | None) -> int:
        if name == "slot":
            return self.slot
        if name == "spell_level":
            return self.verdict.slot if isinstance(self.verdict, Cast) else 0
        if name in ("damage", "half_damage"):
            damage = self.verdict._so_far() if isinstance(self.verdict, Damage) else self.dealt
            return damage if name == "damage" else damage // 2
        return 0 if profile is None else own_number(profile, name)
