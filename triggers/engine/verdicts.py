"""Acts in progress. A `before` emitter returns one as its verdict, and the host hands it to the next emitter.

`Attack`, `Save`, `Check`, `Damage`, `Displacement` and `Summon` double as requests, for a host that resolves them.
Fields that most acts never change are class attributes, which keeps these objects cheap to make.
"""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from triggers.content.creatures import StatBlock
from triggers.content.dice import Formula
from triggers.content.spell import Entry, Feature
from triggers.engine.questions import Question
from triggers.events import DamagePart, DamageTaken, Roll
from triggers.world import Creature, Place, Weapon

T = TypeVar("T")

MovementType = Literal["willing", "compelled", "forced"]
Mode = Literal["walk", "teleport", "slide"]
AfterHit = Callable[["Attack"], "Act[None]"]
"""Steps that wait for a hit's damage to land."""


class Rider(NamedTuple):
    """Damage that joins a hit, not yet rolled."""

    dice: Formula
    damage_type: str
    source: str | None
    follows: bool = False
    """Whether its type is whatever the weapon's is."""


class Change(NamedTuple):
    """A change to a roll, not yet applied. With `about`, it holds only while that creature is the target."""

    source: str
    roller: Creature
    about: Creature | None
    mode: str | None
    dice: Formula | None
    sign: int
    armor_class: int
    effect: object = None
    """Which effect made it. One effect's changes add up, and of one source's effects the strongest counts."""
    stacks: bool = False


class Reduction(NamedTuple):
    """A lessening of one instance of damage, not yet applied."""

    points: int
    half: bool
    resist: bool
    types: Collection[str] | None = None
    """The damage types that it is for, if not all."""


class Decoy(NamedTuple):
    """A stand-in that an attack goes at."""

    armor_class: int
    on_hit: AfterHit


class Verdict:
    """Whether an act may go ahead."""

    act = "act"
    stopped: str | None = None
    """`None`, or why it may not: `cancelled`, `halted` or `entity_died`."""
    event = 0
    """The id of the event that declared it."""

    _had_their_say: frozenset[object] = frozenset()
    _reported = False

    @property
    def proceeds(self) -> bool:
        """Whether the host should carry the act out."""
        return self.stopped is None

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items() if name[0] != "_")
        return f"{type(self).__name__}({shown}, proceeds={self.proceeds})"


class Step(Verdict):
    """One step of a move, or a teleport."""

    act = "step"
    eventful = False
    """Whether anything fired, or a zone's edge was crossed. If so, costs that were planned earlier may not hold."""

    _was_up = True
    _leaves: Collection[Creature] | None = None
    _enters: Collection[Creature] | None = None
    _covered: Sequence[tuple[int, tuple[Creature, ...]]] = ()
    """Each aura of the mover's that sweeps, with those who are in it before the step."""

    def __init__(self, mover: Creature, origin: Place, destination: Place, movement_type: str, mode: str) -> None:
        self.mover = mover
        self.origin = origin
        self.destination = destination
        self.movement_type = movement_type
        self.mode = mode


class Journey(NamedTuple):
    """How a walk went."""

    path: tuple[Place, ...]
    """The places that were stepped on."""
    used: int
    """The feet that they cost."""
    stopped: str | None
    """`halted` or `entity_died`, if it was cut short."""


class Aimed(Verdict):
    """An act with a target that a trigger can change."""

    _fixed = False
    """Whether it can go at no creature but the one that it began with."""
    _turned_away: tuple[Creature, ...] = ()
    _redirected = False
    _moves = 0
    """How many moves the fight had seen when it was aimed."""


class Rolled(Verdict):
    """An act decided by a roll that triggers can change."""

    advantage = False
    disadvantage = False
    bonus = 0
    """What the host adds to its roll. Any dice in it are already rolled."""
    roll: Roll | None = None
    total: int | None = None
    natural: int | None = None

    _rolled = False
    _changes: tuple[Change, ...] = ()
    _counted: Mapping[object, tuple[float, int]] = MappingProxyType({})
    """For each kind of change that a source has made: how strong it was, and what it came to."""
    _armor_bonus = 0
    _is_tired = False
    """Whether exhaustion has been counted."""

    @property
    def roll_mode(self) -> str:
        """`advantage`, `disadvantage`, or `straight` if it has both or neither."""
        if self.advantage == self.disadvantage:
            return "straight"
        return "advantage" if self.advantage else "disadvantage"


class Attack(Aimed, Rolled):
    """An attack. `target` is whom it finally goes at. For a spell attack, `weapon` stands in for the spell."""

    act = "attack"
    hit = False
    critical = False
    damage = 0
    """How much it dealt in all."""
    is_spell = False
    source: str | None = None
    """The spell or feature that makes it, if any."""

    _entry: Entry | None = None
    _during_cast = False
    _is_remote = False
    """Whether it comes from a zone, so that where its maker stands is of no account."""
    _is_alone = False
    """Whether nothing about its maker bears on it."""
    _faces: tuple[int, ...] = ()
    """Those of its own spell's damage dice."""
    _reroll = 0
    """The highest face of the weapon's own dice that is rolled again."""
    _armor_class = 0
    """The target's, without what castings add."""
    _to_hit = 0
    """The armor class that it was last judged against."""
    _always_critical = False
    _has_naturals = False
    _on_hit: AfterHit | None = None
    """The steps of its own `onHit`, which join it once it is a hit."""
    _riders: tuple[Rider, ...] = ()
    _extras = 0
    """How many of the parts that ride on it are its weapon's own extra damage. They come first."""
    _after_hit: tuple[AfterHit, ...] = ()
    _reductions: tuple[Reduction, ...] = ()
    _decoy: Decoy | None = None

    def __init__(self, attacker: Creature, target: Creature, weapon: Weapon, tags: tuple[str, ...]) -> None:
        self.attacker = attacker
        self.target = target
        self.weapon = weapon
        self.tags = tags
        self.ranged = weapon.reach is None

    @property
    def _feet(self) -> int:
        """How far it can go. A thrust stays a thrust."""
        return (self.weapon.feet() if self.ranged else self.weapon.reach) or 0


class Cast(Aimed):
    """A cast. `targets` are whom it finally goes at."""

    act = "cast"
    casting: int | None = None
    """The id of the casting that it started, if it went ahead."""

    through: Place | None = None
    """For a wall, its other end."""
    also: tuple[Place, ...] = ()
    """For an area that lies at several places, the others."""
    _named: tuple[Creature, ...] = ()
    _entry: Entry | None = None
    _weapon: Weapon | None = None
    _does: Collection[str] = ()
    _tags: Collection[str] = ()
    _area = False
    _range: int | None = None
    _held: Feature | None = None
    """For a host's own spell that takes concentration, what stands in for it."""

    def __init__(self, caster: Creature, spell: str, slot: int, targets: tuple[Creature, ...], at: Place) -> None:
        self.caster = caster
        self.spell = spell
        self.slot = slot
        self.targets = targets
        self.at = at


class AgainstDc(Rolled):
    """A roll of an ability against a DC."""

    success = False
    _against: Collection[str] = ()
    """The conditions and damage types that it is against."""
    _outcome: bool | None = None
    """What it comes to, whatever is rolled."""

    def __init__(self, creature: Creature, ability: str, dc: int, forced_by: Creature, tags: tuple[str, ...]) -> None:
        self.creature = creature
        self.ability = ability
        self.dc = dc
        self.forced_by = forced_by
        self.tags = tags

    @property
    def settled(self) -> bool | None:
        """Whether it succeeds, if that stands whatever is rolled."""
        return self._outcome


class Save(AgainstDc):
    """A saving throw. `ability` may also be `death`, and `forced_by` may be `None`."""

    act = "save"


class Check(AgainstDc):
    """An ability check. `ability` may also be `spellcasting`, and `forced_by` may be `None`."""

    act = "check"
    skill: str | None = None
    has_dc = True
    """If not, as for initiative or the first roll of a contest, only its total counts."""
    _modifier: int | None = None
    """In place of the ability's."""


class Damage(Verdict):
    """One instance of damage. `dealer` may be `None`."""

    act = "damage"
    amount = 0
    """What the host takes off, temporary hit points first. Reductions and resistance are already in it."""

    _attack: Attack | None = None
    _entry: Entry | None = None
    _reductions: tuple[Reduction, ...] = ()
    _landed_together: "list[tuple[Damage, DamageTaken]] | None" = None
    """For one of several that land at once, where it waits to be answered."""
    _save: tuple[str, bool] | None = None
    """The ability of a save that would halve it, and whether that was made."""
    _passed_on = False
    """Whether it is another's damage that is only being shared, which its dealer does not count as dealing."""
    _afterwards: "tuple[Act[None], ...]" = ()
    """Steps that wait for it to land."""
    _full = 0
    """What it came to, though a drop was stopped."""
    _of_weapon = 0
    """How many of its first parts are a weapon's own."""
    _leaves = 0
    """The hit points below which it takes nobody."""
    _to_drop = 0
    """How much would have brought the target to 0."""
    _was_up = True
    _hp_before: int | None = None

    def __init__(self, dealer: Creature, target: Creature, parts: tuple[DamagePart, ...]) -> None:
        self.dealer = dealer
        self.target = target
        self.parts = parts

    @property
    def damage_type(self) -> str:
        """The type of its first part."""
        return self.parts[0].damage_type if self.parts else ""


class Drop(Verdict):
    """A fall to 0 hit points."""

    act = "drop"

    def __init__(self, damage: Damage) -> None:
        self.damage = damage


class Displacement(Verdict):
    """A move that content imposes: a `push`, `pull`, `flee`, `approach` or `teleport`.

    A host that resolves these moves the creature through the movement emitters, with this `movement_type`
    and `mode`. `anchor` is the creature that the line runs from, and `place` its place or the teleport's.
    """

    act = "move"
    direction: str | None = None
    """For a `flee` that goes by the compass: `north` or one of the other seven."""
    safely = False
    """Whether a run keeps out of zones that deal damage, and goes round what is in its way."""
    _unseen = False
    _way: Sequence[Place] = ()
    """The steps of a walk whose end has been picked."""
    _within = 0
    """If not 0, how far from the anchor it may end."""

    def __init__(
        self, creature: Creature, kind: str, feet: int | None, anchor: Creature | None, place: Place | None
    ) -> None:
        self.creature = creature
        self.kind = kind
        self.feet = feet
        """`None` stands for the creature's speed."""
        self.anchor = anchor
        self.place = place
        self.mode: Mode = "slide" if kind in ("push", "pull") else "teleport" if kind == "teleport" else "walk"
        own = kind == "teleport" and anchor == creature
        self.movement_type: MovementType = "willing" if own else "compelled" if self.mode == "walk" else "forced"


class Affliction(Verdict):
    """A status condition that is about to land."""

    act = "condition"


class Naming(Verdict):
    """A sustain, with the creatures that were named with it."""

    def __init__(self, named: tuple[Creature, ...]) -> None:
        self.named = named


class Summon(Verdict):
    """A creature to add to the fight, on the side of `owner`, to act directly `after` another.

    Put it as near as there is room to `place`, which is `None` with no map. `name` is an id that no creature has had.
    A host that takes this as a request resumes with the new creature, or with `None`.
    """

    act = "summon"

    def __init__(self, name: str, block: StatBlock, owner: Creature, after: Creature, place: Place | None) -> None:
        self.name = name
        self.block = block
        self.owner = owner
        self.after = after
        self.place = place


class Nested(NamedTuple):
    """An act that the resolution runs in place of the one that yields it, so that Python's stack stays shallow."""

    act: "Act[None]"


Request: TypeAlias = Attack | Save | Check | Damage | Displacement | Summon
Act: TypeAlias = Generator[Question | Request, Any, T]
"""What every emitter returns. Nothing happens until it is run."""
