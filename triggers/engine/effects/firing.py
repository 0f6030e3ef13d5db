"""One effect at work: who has which role."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, nullcontext

from triggers.content.effect import Effect
from triggers.content.spell import Entry
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import STANDING, Casting
from triggers.engine.state.grants import Gift, Grant
from triggers.engine.verdicts import Attack, Damage, Drop, Verdict
from triggers.events import Deed
from triggers.world import Creature, Place, Profile, Weapon

_HELD_AS = {"zone": ("zone", "target"), "selected": ("selected",), "target": ("target",)}
_AS_IT_IS = nullcontext()
_NO_EFFECT = Effect.model_construct(do=[])


class Firing:
    """An effect that is being tested, or whose steps are running. What most never change is a class attribute."""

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
    is_in_reach = False
    """Whether its only step is an attack with the one that was picked, which has just been found to reach."""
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
    damage_types: Collection[str] | None = None
    """Those of the damage being answered that its trigger is about, if not all."""
    named: tuple[Creature, ...] = ()
    """Those who were named with the command that set it off."""
    prevented = 0
    """What its steps have taken off that damage."""

    def __init__(
        self,
        runtime: Runtime,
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

    @classmethod
    def before_use(cls, runtime: Runtime, entry: Entry, owner: Creature, slot: int = 0) -> "Firing":
        """What a file's own tests and numbers are worked out in, before there is any casting of it."""
        return cls(runtime, Casting(0, STANDING, entry, owner, (owner,), slot, None, {}, {}), _NO_EFFECT, 0, None, None)

    @property
    def source(self) -> str:
        """The id of the spell or feature."""
        return self.casting.entry.id

    @property
    def profile(self) -> Profile:
        """The owner's numbers: as they were at the cast, or as they are for what is always on."""
        return self.casting.profile or self.runtime.sheets.profile(self.owner)

    @property
    def attack(self) -> Attack | None:
        """The attack being answered, or the one whose damage is."""
        verdict = self.verdict.damage if isinstance(self.verdict, Drop) else self.verdict
        return verdict if isinstance(verdict, Attack) else verdict._attack if isinstance(verdict, Damage) else None

    def one(self, role: str) -> Creature | None:
        """The creature in a role, or the first of them."""
        held = getattr(self, role)
        return (held[0] if held else None) if type(held) is tuple else held

    def group(self, role: str | None) -> tuple[Creature, ...]:
        """The creatures in a role that are still in the fight."""
        held = getattr(self, role or "target")
        if role == "zone" and held is None:
            return self.runtime.zones.occupants(self.casting)
        if type(held) is not tuple:
            return (held,) if self.runtime.roster.is_present(held) else ()
        if not self.runtime.ledger.gone and None not in held:
            return held
        return tuple(filter(self.runtime.roster.is_present, held))

    def reachable(self, role: str | None) -> tuple[Creature, ...]:
        """The creatures in a role that harm can reach."""
        return tuple(filter(self.runtime.roster.is_target, self.group(role)))

    def focus(self, role: str | None, creature: Creature) -> AbstractContextManager[None]:
        """A `with` block in which a role stands for just one of its creatures, so that a number is that one's own."""
        name = "selected" if role == "selected" else "target"
        held = getattr(self, name)
        is_narrower = role == "zone" or (len(held) > 1 and creature in held)
        return _Recast(self, (name,), (creature,)) if is_narrower else _AS_IT_IS

    def casting_as(self, role: str | None, creatures: Sequence[Creature] | None) -> "_Recast":
        """A `with` block in which some creatures, if given, hold a role. Those in the `zone` are the `target` too."""
        return _Recast(self, () if creatures is None else _HELD_AS.get(role or "target", ()), tuple(creatures or ()))

    def is_kin(self, grant: Grant) -> bool:
        """Whether a grant was made by this same file, for this same owner."""
        giver = self.runtime.ledger.castings.get(grant.casting or 0)
        return giver is not None and grant.source == self.source and bool(giver.owner == self.owner)

    def has_given(self, creature: Creature | None, gift: Gift) -> bool:
        """Whether a creature bears a gift from this same file and owner."""
        return any(map(self.is_kin, self.runtime.roster.borne(creature, gift)))

    def names(self) -> dict[str, str]:
        """What to call each role in a sentence."""
        roles = ("owner", "target", "actor", "recipient", "selected")
        names = {role: self.runtime.roster.name(self.one(role)) for role in roles}
        return names | {"zone": "the zone", "destination": "the step's end"}

    def damage_type(self, written: str, attack: Attack | None = None) -> str:
        """A damage type, with `same` worked out."""
        if written != "same":
            return written
        attack = attack or self.attack
        parts = self.verdict.parts if isinstance(self.verdict, Damage) else ()
        kinds = (part.damage_type for part in parts if not self.damage_types or part.damage_type in self.damage_types)
        answered = next(kinds, None)
        if attack and not answered:
            answered = (
                attack._riders[0].damage_type if attack.is_spell and attack._riders else attack.weapon.damage_type
            )
        return self.casting.damage_type or answered or "force"


class _Recast:
    """Has some creatures hold some roles for a while. It costs a quarter of what `contextmanager` does."""

    __slots__ = ("_before", "_firing")

    def __init__(self, firing: Firing, roles: tuple[str, ...], creatures: tuple[Creature, ...]) -> None:
        self._firing = firing
        self._before: list[tuple[str, object]] = []
        for role in roles:
            self._before.append((role, getattr(firing, role)))
            setattr(firing, role, creatures)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        for role, held in self._before:
            setattr(self._firing, role, held)
