"""The engine's state as versioned JSON. Reading it runs no code, and trusts nothing in it."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, TypeVar
from uuid import UUID

from pydantic import Field

from triggers.content.checks import check_entry
from triggers.content.diagnostics import WARNINGS, ContentError, Pointer, Problem
from triggers.content.document import Document
from triggers.content.encounter import InlineEntry
from triggers.content.model import Maybe, Model
from triggers.content.settings import Settings
from triggers.content.shape import conform
from triggers.content.spell import Entry, File
from triggers.content.vocabulary import Vocabulary
from triggers.content.words import Bonus, Count
from triggers.engine.errors import HostError
from triggers.engine.ledger import Casting, Grant, StatChange, Timer
from triggers.engine.runtime import Runtime
from triggers.world import Place, Profile, Shape

Serial = Annotated[int, Field(ge=0, lt=2**53)]


class SavedFile(File):
    """A save, which can say where it contradicts itself."""

    def faults(self) -> Iterator[tuple[Pointer, str]]:
        """Each contradiction, with its place."""
        raise NotImplementedError


class SavedProfile(Model):
    level: Bonus
    spell_attack: Bonus
    spell_dc: Bonus
    spell_modifier: Bonus
    modifiers: dict[str, Bonus]


class SavedShape(Model):
    kind: Literal["radius", "cone", "line", "cube"]
    size: Annotated[int, Field(ge=0, le=5_280)]
    origin: Any
    toward: Any = None


class SavedFiring(Model):
    key: str
    creature: Any
    turn: Serial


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


class SavedChange(Model):
    add: Maybe[int] = None
    percent: Maybe[Count] = None
    at_least: Maybe[int] = None
    fixed: Maybe[int] = None


class SavedGrant(Model):
    id: Serial
    holder: Any
    casting: Maybe[Serial] = None
    source: str
    kind: Literal["condition", "flag", "resistance", "stat", "temp_hp"]
    name: str
    change: Maybe[SavedChange] = None
    clock: Any = None
    zone_bound: bool


class SavedTimer(Model):
    clock: Any = None
    casting: Maybe[Serial] = None
    holder: Any = None
    grant: Serial
    edge: Literal["turn_start", "turn_end"]
    left: Bonus


class SavedGhosts(Model):
    before: Any
    creatures: list[Any]


class SavedEngine(SavedFile):
    """The engine's part of a saved game."""

    kind: Literal["saved_engine"]
    settings: Settings
    content: list[InlineEntry]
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
    ghosts: list[SavedGhosts]

    def creatures(self) -> Iterator[Any]:
        """Every mention of a creature, still in its saved form."""
        for casting in self.castings:
            yield from (casting.owner, *casting.targets, *casting.holders, *(f.creature for f in casting.fired))
        yield from (grant.holder for grant in self.grants)
        yield from (creature for ghosts in self.ghosts for creature in (ghosts.before, *ghosts.creatures))
        yield from self.gone
        clocks = (part.clock for parts in (self.castings, self.grants, self.timers) for part in parts)
        optional = (self.active, *clocks, *(timer.holder for timer in self.timers))
        yield from (creature for creature in optional if creature is not None)

    def places(self) -> list[Any]:
        """Every mention of a place, still in its saved form."""
        shapes = [casting.shape for casting in self.castings if casting.shape]
        return [*(s.origin for s in shapes), *(s.toward for s in shapes if s.toward is not None)]

    def faults(self) -> Iterator[tuple[Pointer, str]]:
        entries = {entry.id: entry for entry in self.content}
        for index, entry in enumerate(self.content):
            # Only what could never have loaded counts, so that a stricter release still opens old saves.
            broken = (p for p in check_entry(entry) if p.code in ("no-such-role", "unknown-reference"))
            yield from ((("content", index, *p.pointer), p.message) for p in broken)
        ids: set[int] = set()
        for index, casting in enumerate(self.castings):
            source = entries.get(casting.source)
            if source is None or casting.id in ids or not 0 < casting.id <= self.last_id:
                yield ("castings", index), "This casting has a wrong id, or its spell is not in the save."
            elif (casting.shape is not None) != bool(casting.profile and source.zone and not source.zone.follows):
                yield ("castings", index), "This casting's zone does not match its spell."
            ids.add(casting.id)
        if any(ghost not in self.gone for ghosts in self.ghosts for ghost in ghosts.creatures):
            yield ("ghosts",), "A creature here has not left the fight."
        holders = {casting.id: casting.holders for casting in self.castings}
        for index, grant in enumerate(self.grants):
            if grant.casting is not None and grant.holder not in holders.get(grant.casting, ()):
                yield ("grants", index), "This belongs to no casting in the save."
        try:
            for value in (*self.creatures(), *self.places()):
                _decode(value)
        except ValueError as error:
            yield (), str(error)


S = TypeVar("S", bound=SavedFile)


def read(model: type[S], document: Document, vocabulary: Vocabulary | None) -> S:
    """A save's model, or `ContentError`."""
    kind = model.model_fields["kind"].annotation.__args__[0]  # type: ignore[union-attr]
    saved = None
    if not isinstance(document.data, dict) or document.data.get("kind") != kind:
        document.report(Problem("unknown-kind", (), f'This is not a save of the kind "{kind}".'))
    else:
        saved, problems = conform(model, document.data, vocabulary)
        newer = [problem for problem in problems if problem.code == "newer-format"]
        faults = [(p.pointer, p.message) for p in problems if p.code not in WARNINGS]
        faults += saved.faults() if saved else ()
        document.report(
            *(newer or (Problem("damaged-save", at, f"The save is damaged. {text}") for at, text in faults))
        )
    if document.errors or saved is None:
        raise ContentError(document.errors)
    return saved


def dump(runtime: Runtime) -> dict[str, Any]:
    """The state as JSON. Equal states give equal JSON, whatever led to them."""
    ledger = runtime.ledger
    grants = sorted(
        ((grant, holder) for holder, held in ledger.grants.items() for grant in held), key=lambda g: g[0].id
    )
    saved = {
        "kind": "saved_engine",
        "formatVersion": 1,
        "settings": runtime.view.settings.to_json(),
        "content": [entry.to_json() for entry in runtime.library.values()],
        "lastId": ledger.last_id,
        "lastEvent": runtime.bus.last_id,
        "questions": ledger.questions,
        "turn": ledger.turn,
        "active": _encode(ledger.active),
        "castings": [_dump_casting(casting) for _, casting in sorted(ledger.castings.items())],
        "grants": [_dump_grant(grant, holder) for grant, holder in grants],
        "timers": [
            without_nulls(clock=_encode(clock), **timer._replace(holder=_encode(timer.holder))._asdict())
            for clock in sorted(ledger.timers, key=repr)
            for timer in ledger.timers[clock]
        ],
        "gone": [_encode(creature) for creature in sorted(ledger.gone, key=repr)],
        "counted": [_encode(creature) for creature in sorted(ledger.gone, key=repr) if ledger.gone[creature]],
        "ghosts": [
            {"before": _encode(heir), "creatures": list(map(_encode, ledger.ghosts[heir]))}
            for heir in sorted(ledger.ghosts, key=repr)
        ],
    }
    return without_nulls(**saved)


def _dump_casting(casting: Casting) -> dict[str, Any]:
    profile, shape = casting.profile, casting.shape
    return without_nulls(
        id=casting.id,
        source=casting.entry.id,
        owner=_encode(casting.owner),
        targets=list(map(_encode, casting.targets)),
        slot=casting.slot,
        profile=profile and {
            "level": profile.level, "spellAttack": profile.spell_attack, "spellDc": profile.spell_dc,
            "spellModifier": profile.spell_modifier, "modifiers": dict(profile.modifiers),
        },
        counters=dict(casting.counters),
        fired=[{"key": key, "creature": _encode(who), "turn": turn} for (key, who), turn in casting.fired.items()],
        shape=shape and without_nulls(**{key: _encode(value) for key, value in shape._asdict().items()}),
        choices=list(casting.choices),
        damageType=casting.damage_type,
        established=casting.established,
        due=casting.due,
        clock=_encode(casting.clock),
        holders=list(map(_encode, casting.holders)),
    )  # fmt: skip


def _dump_grant(grant: Grant, holder: Any) -> dict[str, Any]:
    change = grant.change and without_nulls(
        **dict(zip(("add", "percent", "atLeast", "fixed"), grant.change, strict=True))
    )
    return without_nulls(
        id=grant.id, holder=_encode(holder), casting=grant.casting, source=grant.source, kind=grant.kind,
        name=grant.name, change=change, clock=_encode(grant.clock), zoneBound=grant.zone_bound,
    )  # fmt: skip


def fill(runtime: Runtime, saved: SavedEngine, place: Callable[[Any], Place]) -> None:
    """Put a saved state into an empty engine."""
    ledger, journal = runtime.ledger, runtime.journal
    ledger.last_id, ledger.questions, ledger.turn = saved.last_id, saved.questions, saved.turn
    ledger.active, runtime.bus.last_id = _decode(saved.active), saved.last_event
    ledger.gone.update((_decode(creature), creature in saved.counted) for creature in saved.gone)
    ledger.members.update(dict.fromkeys(runtime.view.world.creatures(), True))
    ledger.ghosts.update((_decode(g.before), tuple(map(_decode, g.creatures))) for g in saved.ghosts)
    known = {*runtime.view.world.creatures(), *ledger.gone}
    if strangers := {str(c) for c in map(_decode, saved.creatures()) if c not in known}:
        raise HostError(f"The save speaks of creatures that the world lacks: {', '.join(sorted(strangers))}.")
    for c in saved.castings:
        runtime.castings.register(_read_casting(c, runtime.library[c.source], place))
    for g in saved.grants:
        change = StatChange(**dict(g.change)) if g.change else None
        grant = Grant(g.id, g.casting, g.source, g.kind, g.name, change, _decode(g.clock), g.zone_bound)
        journal.add(ledger.grants, _decode(g.holder), grant)
    for t in saved.timers:
        journal.add(ledger.timers, _decode(t.clock), Timer(t.casting, _decode(t.holder), t.grant, t.edge, t.left))


def _read_casting(saved: SavedCasting, entry: Entry, place: Callable[[Any], Place]) -> Casting:
    casting = Casting(
        saved.id,
        entry,
        _decode(saved.owner),
        _decode(saved.targets),
        saved.slot,
        Profile(**dict(saved.profile)) if saved.profile else None,
        saved.counters,
        {(firing.key, _decode(firing.creature)): firing.turn for firing in saved.fired},
        choices=tuple(saved.choices),
        damage_type=saved.damage_type,
        established=saved.established,
        due=saved.due,
        clock=_decode(saved.clock),
        holders=_decode(saved.holders),
    )
    if shape := saved.shape:
        toward = None if shape.toward is None else place(_decode(shape.toward))
        casting.shape = Shape(shape.kind, shape.size, place(_decode(shape.origin)), toward)
    return casting


def without_nulls(**keys: Any) -> dict[str, Any]:
    """The keys that have a value. Saves hold no nulls."""
    return {key: value for key, value in keys.items() if value is not None}


def _encode(value: Any) -> Any:
    """A host's id or place as JSON."""
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, UUID):
        return {"uuid": str(value)}
    if isinstance(value, tuple) or dataclasses.is_dataclass(value):
        return [_encode(part) for part in (value if isinstance(value, tuple) else dataclasses.astuple(value))]  # type: ignore[arg-type]
    raise HostError(f"{value!r:.60} cannot be saved: use a string, a number, a UUID, a tuple or a dataclass.")


def _decode(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_decode, value))
    if not isinstance(value, dict):
        return value
    try:
        return UUID(value["uuid"])
    except (KeyError, ValueError, TypeError, AttributeError):
        raise ValueError("An id or a place in it cannot be read.") from None
