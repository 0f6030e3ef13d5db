"""The format of the engine's part of a save. Reading it runs no code, and trusts nothing in it."""

import dataclasses
import json
from collections.abc import Iterator
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import BeforeValidator, Field, TypeAdapter

from triggers.content import bundled, limits
from triggers.content.checks import check_entry
from triggers.content.creatures import StatBlock
from triggers.content.diagnostics import Pointer
from triggers.content.dice import parse_dice
from triggers.content.encounter import InlineEntry
from triggers.content.library import Library
from triggers.content.model import Maybe, Model
from triggers.content.saves import SavedFile, Serial
from triggers.content.settings import Settings
from triggers.content.spell import Entry, Feature, Spell
from triggers.content.vocabulary import Vocabulary
from triggers.content.words import Bonus, Count, Size
from triggers.engine.errors import HostError
from triggers.engine.state.grants import GIFTS, Exhaustion, Gift, StatChange
from triggers.memo import once_each


@once_each
def as_text(entry: Entry) -> str:
    """An entry as a save holds it. Writing that out anew would be most of the cost of saving."""
    return json.dumps(entry.to_json())


def _unless_bundled(data: Any) -> Any:
    """The bundled entry, if that is just what a save holds. Checking it anew would be most of the cost of loading."""
    name = data.get("id") if isinstance(data, dict) else None
    is_bundled = isinstance(name, str) and name in bundled.paths() and data == json.loads(as_text(bundled.entry(name)))
    return bundled.entry(str(name)) if is_bundled else data


class SavedProfile(Model):
    level: Bonus
    spell_attack: Bonus
    spell_dc: Bonus
    spell_modifier: Bonus
    modifiers: dict[str, Bonus]
    proficiency: Maybe[Bonus] = None
    size: Size = "medium"


class SavedShape(Model):
    kind: Literal["radius", "cone", "line", "cube", "wall", "ring", "burst"]
    size: Annotated[int, Field(ge=0, le=limits.AREA)]
    origin: Any
    toward: Any = None


class SavedFiring(Model):
    key: str
    creature: Any
    turn: Serial


class SavedPick(Model):
    option: str
    creature: Any


class SavedCasting(Model):
    id: Serial
    source: str
    owner: Any
    targets: list[Any]
    slot: Annotated[int, Field(ge=0, le=9)]
    profile: Maybe[SavedProfile] = None
    counters: dict[str, Serial]
    fired: list[SavedFiring]
    shape: Maybe[SavedShape] = None
    choices: list[str]
    damage_type: Maybe[str] = None
    established: bool
    due: bool
    clock: Any = None
    holders: list[Any]
    aftermath: bool = False
    picks: list[SavedPick] = Field([])
    front: Any = None
    is_front_behind: bool = False
    feature: Maybe[Feature] = None
    """Its owner's own version, if it is not the one in `content`."""
    spell: Maybe[Spell] = None
    """The spell as it was cast, if it has been edited since."""

    @property
    def has_own_zone(self) -> bool:
        return self.profile is not None and not self.aftermath


class SavedChange(Model):
    add: Maybe[int] = None
    percent: Maybe[Count] = None
    at_least: Maybe[int] = None
    fixed: Maybe[int] = None
    stacks: Maybe[bool] = None
    base: Maybe[int] = None


class SavedGrant(Model):
    id: Serial
    holder: Any
    casting: Maybe[Serial] = None
    source: str
    kind: str
    name: str
    change: Maybe[SavedChange] = None
    clock: Any = None
    zone_bound: bool
    as_owner: bool = False
    terms: dict[str, Any] = Field({})
    """The other fields of its gift, unless that is a change to a stat."""

    def gift(self) -> Gift:
        """What is given, or `ValueError`."""
        if self.terms.keys() - {field.name for field in dataclasses.fields(GIFTS[self.kind])}:
            raise ValueError("unknown terms")
        if not self.terms:
            return GIFTS[self.kind](self.name, **dict(self.change or ()))
        gift = TypeAdapter(GIFTS[self.kind]).validate_python(self.terms | {"name": self.name})
        parse_dice(getattr(gift, "dice", None) or "0")
        return gift


class SavedTimer(Model):
    clock: Any = None
    casting: Maybe[Serial] = None
    holder: Any = None
    grant: Serial
    edge: Literal["turn_start", "turn_end"]
    left: Bonus


class SavedPools(Model):
    holder: Any
    left: dict[str, Serial]


class SavedTrail(Model):
    mover: Any
    places: list[Any]


class SavedDead(Model):
    creature: Any
    rounds: Serial


class SavedGone(Model):
    before: Any
    creatures: list[Any]


class SavedEngine(SavedFile):
    """The engine's part of a saved game."""

    kind: Literal["saved_engine"]
    settings: Settings
    content: list[Annotated[InlineEntry, BeforeValidator(_unless_bundled)]]
    last_id: Serial
    last_event: Serial
    questions: Serial
    turn: Serial
    active: Any = None
    castings: list[SavedCasting]
    grants: list[SavedGrant]
    timers: list[SavedTimer]
    gone: list[Any]
    counted: list[Any]
    ghosts: list[SavedGone]
    pools: list[SavedPools] = Field([])
    trails: list[SavedTrail] = Field([])
    dead: list[SavedDead] = Field([])
    stat_blocks: list[StatBlock] = Field([])
    bundled: bool = False
    """Whether the rest of the bundled library was loaded too. What is not in use is not written out."""

    def library(self, vocabulary: Vocabulary | None) -> Library:
        """The content that it runs."""
        library = Library(self.content, vocabulary, self.stat_blocks)
        library._has_all_bundled = self.bundled
        return library

    def creatures(self) -> Iterator[Any]:
        """Every mention of a creature, still in its saved form."""
        for casting in self.castings:
            yield from (casting.owner, *casting.targets, *casting.holders, *(f.creature for f in casting.fired))
            yield from (pick.creature for pick in casting.picks)
        yield from (grant.holder for grant in self.grants)
        yield from (creature for ghosts in self.ghosts for creature in (ghosts.before, *ghosts.creatures))
        yield from (*self.gone, *(pools.holder for pools in self.pools), *(trail.mover for trail in self.trails))
        yield from (dead.creature for dead in self.dead)
        clocks = (part.clock for parts in (self.castings, self.grants, self.timers) for part in parts)
        optional = (self.active, *clocks, *(timer.holder for timer in self.timers))
        yield from (creature for creature in optional if creature is not None)

    def places(self) -> list[Any]:
        """Every mention of a place, still in its saved form."""
        shapes = [casting.shape for casting in self.castings if casting.shape]
        optional = *(shape.toward for shape in shapes), *(casting.front for casting in self.castings)
        walked = (place for trail in self.trails for place in trail.places)
        return [*(shape.origin for shape in shapes), *walked, *(place for place in optional if place is not None)]

    def faults(self) -> Iterator[tuple[Pointer, str]]:
        entries = {entry.id: entry for entry in self.content}
        placed: list[tuple[Pointer, Entry]] = [
            (("content", index), entry) for index, entry in enumerate(self.content) if not bundled.holds(entry)
        ]
        placed += ((("castings", index, "feature"), c.feature) for index, c in enumerate(self.castings) if c.feature)
        placed += ((("castings", index, "spell"), c.spell) for index, c in enumerate(self.castings) if c.spell)
        for at, entry in placed:
            # Only what could never have loaded counts, so that a stricter release still opens old saves.
            broken = (p for p in check_entry(entry) if p.code in ("no-such-role", "unknown-reference"))
            yield from (((*at, *p.pointer), p.message) for p in broken)
        ids: set[int] = set()
        for index, casting in enumerate(self.castings):
            source = casting.feature or casting.spell or entries.get(casting.source)
            if source is None or casting.id in ids or not 0 < casting.id <= self.last_id:
                yield ("castings", index), "This casting has a wrong id, or its spell is not in the save."
            elif (casting.shape is not None) != bool(casting.has_own_zone and source.zone and not source.zone.follows):
                yield ("castings", index), "This casting's zone does not match its spell."
            ids.add(casting.id)
        if any(ghost not in self.gone for ghosts in self.ghosts for ghost in ghosts.creatures):
            yield ("ghosts",), "A creature here has not left the fight."
        holders = {casting.id: casting.holders for casting in self.castings}
        for index, grant in enumerate(self.grants):
            if grant.casting is not None and grant.holder not in holders.get(grant.casting, ()):
                yield ("grants", index), "This belongs to no casting in the save."
            if grant.kind not in GIFTS or (grant.change is None) == (grant.kind == StatChange.kind):
                yield ("grants", index, "kind"), "This is no kind of thing that a creature can bear."
            elif grant.kind == Exhaustion.kind and grant.name not in tuple("123456"):
                yield ("grants", index, "name"), "This is no level of exhaustion."
            else:
                try:
                    grant.gift()
                except ValueError:
                    yield ("grants", index, "terms"), "These are not the terms of such a thing."
        try:
            for value in (*self.creatures(), *self.places()):
                decode(value)
        except ValueError as error:
            yield (), str(error)


def encode(value: Any) -> Any:
    """A host's id or place as JSON."""
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, UUID):
        return {"uuid": str(value)}
    if isinstance(value, tuple) or dataclasses.is_dataclass(value):
        return [encode(part) for part in (value if isinstance(value, tuple) else dataclasses.astuple(value))]  # type: ignore[arg-type]
    raise HostError(f"{value!r:.60} cannot be saved: use a string, a number, a UUID, a tuple or a dataclass.")


def decode(value: Any) -> Any:
    """What `encode` wrote, with a tuple for each list, or `ValueError`."""
    if isinstance(value, list):
        return tuple(map(decode, value))
    if not isinstance(value, dict):
        return value
    try:
        return UUID(value["uuid"])
    except (KeyError, ValueError, TypeError, AttributeError):
        raise ValueError("An id or a place in it cannot be read.") from None
