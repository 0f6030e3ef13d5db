"""What the engine asks of a host. Only `World` is required: implement the rest as your content needs them.

A creature is whatever id the host uses: a string, an integer or a UUID. A place is any hashable value.
Distances are in feet. No method may call an emitter.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from typing_extensions import TypeVar

Creature: TypeAlias = Any
Place: TypeAlias = Any
_Id_co = TypeVar("_Id_co", covariant=True, default=Any)

Policy: TypeAlias = Literal["ask", "ask_if_useful", "always", "always_if_useful", "never"]
"""What a creature does with an offer. Those `if_useful` pass over one that cannot change the roll at hand."""


class _Unsaid(int):
    """A default that can be told from the same number given on purpose."""

    __slots__ = ()


_USUAL_REACH, _FIRST_LEVEL = _Unsaid(5), _Unsaid(1)


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon. A host that rolls its own attacks need only give `id`, and `reach` or `range`."""

    id: str
    """The name that commands use."""
    bonus: int = 0
    """Added to the attack roll."""
    damage: str = "0"
    """Its damage dice."""
    damage_type: str = "bludgeoning"
    """The type of its damage."""
    reach: int | None = _USUAL_REACH
    """`None` for a weapon that cannot strike in melee, as is one with a `range` that gives no `reach`."""
    range: int | None = None
    """Its range in feet, if it has one."""
    tags: tuple[str, ...] = ()
    """Its tags."""
    long_range: int | None = None
    """How far it goes at a disadvantage."""
    extra_damage: tuple[tuple[str, str], ...] = ()
    """More dice, each with its type, that the engine adds to a hit."""
    on_hit: Any = None
    """A `Feature` whose first effect's steps run on a hit, with the creature hit as their target."""

    def __post_init__(self) -> None:
        if self.reach is _USUAL_REACH:
            object.__setattr__(self, "reach", 5 if self.range is None else None)

    def feet(self, using: str = "weapon") -> int | None:
        """How far it attacks as a `melee_weapon`, a `ranged_weapon` or either, or `None` if it is no such thing."""
        if using == "melee_weapon":
            return self.reach
        far = self.long_range or self.range
        return far if using == "ranged_weapon" else max(self.reach or 0, far or 0)


SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")


class Qualified(NamedTuple):
    """A resistance, or an immunity, to the own and extra damage of weapons that have none of some tags."""

    types: Collection[str]
    unless: Collection[str]
    is_immunity: bool = False


class Innate(NamedTuple):
    """How a creature casts a spell with no slot."""

    uses: int | None = None
    """`None` is at will."""
    level: int | None = None
    """The level that it is cast at, if not its own."""
    silent: bool = False
    """Whether it takes no components."""
    self_only: bool = False
    """Whether it can name only its caster."""
    pool: str | None = None
    """Spells that name the same one share their `uses`."""
    cued: bool = False
    """Whether only a `cast` step that names it can cast it."""


@dataclass(frozen=True, slots=True)
class Profile:
    """What a creature brings to its spells. `spells`, `features`, `flags` and `size` are read when it joins."""

    name: str | None = None
    level: int = _FIRST_LEVEL
    """If it is left out, a cantrip that grows with level is cast as at level 1, with a `RuntimeWarning`."""
    spell_attack: int = 0
    spell_dc: int = 10
    spell_modifier: int = 0
    modifiers: Mapping[str, int] = field(default_factory=dict)
    spells: Sequence[str] = ()
    """The spells that the engine may offer it as reactions."""
    features: Sequence[str] = ()
    flags: Sequence[str] = ()
    reactions: Policy = "ask"
    own_features: Sequence[Any] = ()
    """`Feature`s of its own, besides those that it has by id. Each stands in for the library's of the same id."""
    pools: Mapping[str, int] = field(default_factory=dict)
    """What some of its shared pools start at, in place of what their files say."""
    size: str = "medium"
    creature_type: str | None = None
    """If `None`, it is that of a flag such as `undead`, or else `humanoid`."""
    proficiency: int | None = None
    """If `None`, it goes by `level`."""
    skills: Mapping[str, int] = field(default_factory=dict)
    """Its total bonus in each skill that differs from the ability's modifier."""
    death_saves: bool = False
    condition_immunities: Collection[str] = ()
    qualified: Sequence[Qualified] = ()
    flies: bool = False
    senses: Mapping[str, int] = field(default_factory=dict)
    """The feet of its `blindsight`, `truesight` and `darkvision`."""
    multiattack: Sequence[Sequence[str]] = ()
    """The runs of weapons, by id, that one action pays for."""
    legendary_actions: int = 0
    innate: Mapping[str, Innate] = field(default_factory=dict)
    """Those of its `spells` that take no slot."""
    challenge: float | None = None
    """Its challenge rating, if it has one."""
    policies: Mapping[str, Policy] = field(default_factory=dict)
    """What it does with the offers of some spells and features, by id, in place of `reactions`."""

    @property
    def proficiency_bonus(self) -> int:
        """Its `proficiency`, or that of its level."""
        return 2 + (self.level - 1) // 4 if self.proficiency is None else self.proficiency


class Susceptibility(NamedTuple):
    """The damage types that a creature takes at half, not at all, and twice over."""

    resistant: Collection[str] = ()
    immune: Collection[str] = ()
    vulnerable: Collection[str] = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    """All of a creature's numbers that a fight does not wear down, as one value that can be swapped for another."""

    profile: Profile
    armor_class: int
    max_hp: int
    speed: int = 30
    attacks: int = 1
    """How many attacks one action pays for."""
    saves: Mapping[str, int] = field(default_factory=dict)
    """Its bonus to saves of each ability."""
    weapons: tuple[Weapon, ...] = ()
    susceptibility: Susceptibility = field(default_factory=Susceptibility)


class Life(StrEnum):
    """How a creature stands. Ask it the question that you mean, since the answers differ from state to state."""

    is_target: bool
    """Whether attacks, harmful spells and zones reach it."""
    takes_turns: bool
    fills_space: bool
    """Whether others must go round it."""

    UP = "up", True, True, True
    DOWN = "down", False, False, False
    DYING = "dying", True, True, True
    STABLE = "stable", True, True, True
    DEAD = "dead", False, False, False
    GONE = "gone", False, False, False
    """It has left the fight."""

    def __new__(cls, word: str, *answers: bool) -> "Life":
        state = str.__new__(cls, word)
        state._value_ = word
        state.is_target, state.takes_turns, state.fills_space = answers
        return state


class Fate(NamedTuple):
    """How a creature at 0 hit points stands, with its death saves. That of any other is `Fate()`."""

    state: Life = Life.UP
    successes: int = 0
    failures: int = 0


class Shape(NamedTuple):
    """An area, placed. With `toward` it spreads from `origin` that way; without, it is centered there."""

    kind: str
    size: int
    origin: Place
    toward: Place | None = None


class World(Protocol[_Id_co]):
    """The least that a host provides."""

    def creatures(self) -> Sequence[_Id_co]:
        """Everyone in the fight, in turn order. In a large fight, return the same tuple until that changes."""

    def is_up(self, creature: Creature, /) -> bool:
        """Whether it is above 0 hit points."""

    def are_enemies(self, one: Creature, other: Creature, /) -> bool:
        """Whether the two are on different sides."""

    def profile(self, creature: Creature, /) -> Profile:
        """Its level, spellcasting numbers, spells and features."""


class Weapons(Protocol):
    """For weapon attacks made by content, and for reach."""

    def weapons(self, creature: Creature, /) -> Sequence[Weapon]:
        """What it can attack with, the favorite first."""


class Economy(Protocol):
    """For reactions, sustains and anything else that content puts a price on."""

    def can_spend(self, creature: Creature, kind: str, /) -> bool:
        """Whether it still has its `action`, `bonus_action` or `reaction`."""

    def spend(self, creature: Creature, kind: str, /) -> None:
        """Use it up."""


class Refreshing(Protocol):
    """For a world that is told of each new turn, so that its host need not refresh it."""

    def renew_actions(self, creature: Creature, /) -> None:
        """Give it its actions back, as its turn starts."""


class Slots(Protocol):
    """For leveled spells that the engine itself offers."""

    def slots(self, creature: Creature, /) -> Mapping[int, int]:
        """Its unspent slots: level to count."""

    def spend_slot(self, creature: Creature, level: int, /) -> None:
        """Use one up."""


class Health(Protocol):
    """For healing, and for damage that the host leaves to the engine."""

    def hit_points(self, creature: Creature, /) -> int:
        """What it has now."""

    def max_hit_points(self, creature: Creature, /) -> int:
        """The most that it can have."""

    def set_hit_points(self, creature: Creature, value: int, /) -> None:
        """Store a new value."""


class TemporaryHealth(Protocol):
    """For temporary hit points."""

    def temp_hit_points(self, creature: Creature, /) -> int:
        """What it has now."""

    def set_temp_hit_points(self, creature: Creature, value: int, /) -> None:
        """Store a new value."""


class Defenses(Protocol):
    """For attacks and saves that the host leaves to the engine."""

    def armor_class(self, creature: Creature, /) -> int:
        """Its armor class, without what castings add."""

    def save_bonus(self, creature: Creature, ability: str, /) -> int:
        """What it adds to saves of an ability."""


class Resistances(Protocol):
    """Lets the engine apply a creature's own resistances, so that a spell's never count on top."""

    def susceptibility(self, creature: Creature, /) -> Susceptibility:
        """Its own resistances, immunities and vulnerabilities."""


class Conditions(Protocol):
    """For status conditions."""

    def conditions(self, creature: Creature, /) -> Collection[str]:
        """The ones that it has."""

    def set_condition(self, creature: Creature, name: str, present: bool, /) -> None:
        """Add or remove one."""


class Positions(Protocol):
    """A map of any kind. Without one, the engine tries `Distances`, and then asks the referee."""

    def position(self, creature: Creature, /) -> Place:
        """Where it stands."""

    def measure(self, one: Place, other: Place, /) -> float:
        """The distance between two places."""


class Distances(Protocol):
    """For a host with no map that knows some distances."""

    def distance(self, one: Creature, other: Creature, /) -> float | None:
        """The distance between two creatures, or `None` to have the referee asked."""


class Proximity(Protocol):
    """An index over `Positions`. It only makes large fights fast: results are the same without it."""

    def near(self, place: Place, feet: float, /) -> Iterable[Creature]:
        """At least every creature within `feet` of a place."""

    def longest_reach(self) -> int:
        """At least the longest melee reach of any creature, but for those that `LongReach` gives."""

    def regions(self, place: Place, feet: float, /) -> Iterable[Hashable]:
        """Keys of the coarse cells that hold any place within `feet` of this one."""


class LongReach(Protocol):
    """With `Proximity`: it keeps a few very long weapons from widening the search on every step."""

    def reaching(self, place: Place, feet: float, /) -> Iterable[Creature]:
        """At least every creature with a reach over `longest_reach()` that comes to within `feet` of a place."""


class Sight(Protocol):
    """Walls and darkness. Without it nothing is in the way. The engine applies `blinded` and `invisible`."""

    def can_see(self, one: Creature, other: Creature, /) -> bool:
        """Whether the one has a line of sight to the other."""

    def has_total_cover(self, one: Creature, other: Creature, /) -> bool:
        """Whether something solid parts the two."""


class Shapes(Protocol):
    """For cones, lines and cubes, and for zones that run into creatures. A radius needs only `Positions`."""

    def covers(self, shape: Shape, place: Place, /) -> bool:
        """Whether a place is inside a shape."""

    def line(self, one: Place, other: Place, /) -> Sequence[Place]:
        """The places on the way from one to the other, without the first."""


class Relocation(Protocol):
    """For pushes, pulls, teleports and compelled runs that the host leaves to the engine."""

    def heading(self, creature: Creature, anchor: Place, away: bool, /) -> Iterable[Place]:
        """The places, 5 feet apart, straight away from or toward `anchor`, up to the first wall."""

    def landings(self, creature: Creature, feet: int, /) -> Sequence[Place]:
        """The free places that it could teleport to."""

    def is_free(self, place: Place, /) -> bool:
        """Whether a creature could stop there now."""

    def is_difficult(self, place: Place, /) -> bool:
        """Whether the ground there costs double."""

    def speed(self, creature: Creature, /) -> int:
        """Its speed, without what castings change."""

    def relocate(self, creature: Creature, place: Place, /) -> None:
        """Put it there."""


class Lines(Protocol):
    """Walls between places, for aiming at a place and moving a zone. Without it nothing is in the way."""

    def has_clear_line(self, one: Place, other: Place, /) -> bool:
        """Whether nothing solid lies between two places."""


class Bodies(Protocol):
    """For creatures that fill more than one place. `near`, `can_see` and `landings` must then go by whole bodies."""

    def footprint(self, creature: Creature, at: Place, /) -> Sequence[Place]:
        """The places that it would fill if it stood at one, that one included."""

    def nearest(self, creature: Creature, place: Place, /) -> Place:
        """The one of its places that is nearest to another, and of those the most directly before it."""

    def course(self, creature: Creature, anchor: Sequence[Place], away: bool, /) -> Iterable[Place]:
        """As `heading`, from the center of some places to the creature's own, for as long as all of it fits."""


class Mortality(Protocol):
    """For the setting `dying`. The engine rolls the death saves, and the host keeps the count."""

    def fate(self, creature: Creature, /) -> Fate:
        """How it stands, if it is at 0 hit points."""

    def set_fate(self, creature: Creature, fate: Fate, /) -> None:
        """Store a new value."""


class MaximumHealth(Protocol):
    """For whatever changes a creature's hit point maximum."""

    def set_max_hit_points(self, creature: Creature, value: int, /) -> None:
        """Store a new value. The engine sees to its hit points."""


class Cover(Protocol):
    """For partial cover, which raises armor class and Dexterity saves."""

    def cover(self, creature: Creature, attacker: Creature, origin: Place | None, /) -> int:
        """What it gains against another, or against an area that spreads from `origin`: 0, 2 or 5."""


class AttackEconomy(Protocol):
    """For what takes the place of one attack, such as a shove. Without it, that costs the action."""

    def has_attack(self, creature: Creature, /) -> bool:
        """Whether it has its action, or an attack that the action has already paid for."""

    def spend_attack(self, creature: Creature, /) -> None:
        """Use one up, and the action with the first."""


class Presence(Protocol):
    """For creatures that leave the map."""

    def set_presence(self, creature: Creature, presence: Literal["here", "away", "gone"], /) -> None:
        """One who is `away` takes its turns, and fills no place. Find room for one who is `here` again.

        One who is `gone` is away for good. Report it with `creatures.removed` once the act is over.
        """


class Summons(Protocol):
    """For creatures that content brings into the fight, unless the host takes the request `summon`."""

    def summon(self, request: Any, /) -> Creature | None:
        """Add the creature that a `Summon` describes, and return it, or `None` if there is no room."""


class Forms(Protocol):
    """For changes of form and of size. The engine sees to hit points, and sets each sheet again on loading a save."""

    def own_sheet(self, creature: Creature, /) -> Sheet:
        """Its numbers as they are with no such change."""

    def set_sheet(self, creature: Creature, sheet: Sheet | None, /) -> None:
        """Answer for it by these numbers from now on, or with `None` by its own. Move it if it needs more room."""


class Sides(Protocol):
    """For creatures that fall under another's control."""

    def set_side(self, creature: Creature, leader: Creature | None, /) -> None:
        """Put it on the side that another is on now, with itself on a new one, or with `None` back on its first."""


class Barriers(Protocol):
    """For solid zones. The engine sets them again when a save is loaded."""

    def set_barriers(self, walls: Sequence[Shape], bars: Sequence[Shape], /) -> None:
        """These replace the last. Both kinds bar movement, and `walls` are total cover. Neither blocks sight."""


class Compass(Protocol):
    """For runs in a given direction, zones that drift, and the two sides of a wall.

    A world that has it is also asked whether a `burst` covers a place: a radius that goes round corners.
    """

    def beside(self, place: Place, direction: str, /) -> Place | None:
        """The place 5 feet to the `north`, the `northeast` and so on, or `None` at a wall or the map's edge."""

    def direction(self, one: Place, other: Place, /) -> str:
        """The nearest of those eight directions from one place to another."""

    def side(self, start: Place, end: Place, place: Place, /) -> int:
        """1 or -1 for the two sides of the line through two places, and 0 for a place on it or beyond its ends."""


class Dashing(Protocol):
    """For content that lets a creature dash."""

    def dash(self, creature: Creature, /) -> None:
        """Add its speed to what it may move on this turn."""


class Refunds(Protocol):
    """For a spell that is stopped and keeps its slot."""

    def restore_slot(self, creature: Creature, level: int, /) -> None:
        """Give it one back."""
