"""Writing the engine's state as JSON, and putting it back."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from triggers import events
from triggers.content.document import Document
from triggers.content.library import Library
from triggers.content.saves import read_save, without_nulls
from triggers.content.spell import Entry
from triggers.content.versions import completed
from triggers.content.vocabulary import Vocabulary
from triggers.engine.acts import forms, grants, register
from triggers.engine.acts.roster import features_of, index
from triggers.engine.errors import HostError
from triggers.engine.hosting.save_format import SavedCasting, SavedEngine, as_text, decode, encode
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import AFTERMATH, INSTANT, LASTING, STANDING, Casting
from triggers.engine.state.grants import Away, Grant, StatChange, Timer
from triggers.engine.state.ledger import pool_name
from triggers.world import Place, Profile, Shape

_ROLLS: dict[type, tuple[str, ...]] = {
    events.AttackRolled: ("recipient", "total", "armor_class", "hit", "critical"),
    events.SaveRolled: ("total", "dc", "success"),
    events.CheckRolled: ("total", "dc", "success"),
    events.RollChanged: ("roll_mode", "bonus", "armor_class"),
    events.DamageDeclared: ("recipient", "parts"),
    events.DamageReduced: ("points", "halved"),
    events.Cancelled: ("act",),
}
"""What an act in progress holds that the state does not show yet."""


def read(saved: Mapping[str, Any], vocabulary: Vocabulary | None) -> SavedEngine:
    """A save's model, or `ContentError`."""
    return read_save(
        SavedEngine, Document.of(dict(saved) if isinstance(saved, Mapping) else saved, "<saved>"), vocabulary
    )


def digest(runtime: Runtime, in_progress: Iterable[events.Event]) -> str:
    """A hash of what bears on play. It leaves out ids, counts and wording, which a later release may change."""
    ledger = runtime.ledger
    castings = [
        [c.entry.id, c.owner, c.targets, c.slot, runtime.castings.counters(c), c.shape, c.choices, c.due, [*c.fired]]
        for c in ledger.castings.values()
        if c.kind is not STANDING or c.fired
    ]
    castings += [[c.entry.id, *pick] for c in ledger.castings.values() for pick in c.picks]
    gifts = [
        [who, g.source, g.gift.kind, g.gift.name, g.gift.detail] for who, held in ledger.grants.items() for g in held
    ]
    timers = [[clock, t.holder, t.edge, t.left] for clock, held in ledger.timers.items() for t in held]
    pools = [[who, name, left] for who, held in ledger.pools.items() for name, left in held.items()]
    rolls = [
        [getattr(event, "actor", None), *(getattr(event, name) for name in _ROLLS[type(event)])]
        for event in in_progress
        if type(event) in _ROLLS and not getattr(event, "again", False)
    ]
    facts = sorted(
        json.dumps(fact, default=_plainly, sort_keys=True) for fact in (*castings, *gifts, *timers, *pools, *rolls)
    )
    return hashlib.sha256("".join(facts).encode()).hexdigest()[:16]


def _plainly(value: Any) -> Any:
    return [value.amount, value.damage_type] if isinstance(value, events.DamagePart) else encode(value)


def _content_in_use(runtime: Runtime) -> list[Entry]:
    """All but the bundled entries that only came along, and that nobody has."""
    used = {casting.entry.id for casting in runtime.ledger.castings.values()}
    for creature in runtime.ledger.members:
        used.update(features_of(runtime, creature), runtime.sheets.profile(creature).spells)
    library = runtime.library
    return [*library._asked_for(), *(library[name] for name in sorted(used) if library._is_unasked(name))]


def dump(runtime: Runtime) -> dict[str, Any]:
    """The state as JSON. Equal states give equal JSON, whatever led to them."""
    ledger, library = runtime.ledger, runtime.library
    borne = sorted(((grant, holder) for holder, held in ledger.grants.items() for grant in held), key=lambda g: g[0].id)
    saved = {
        "kind": "saved_engine",
        "formatVersion": 1,
        "settings": runtime.settings.to_json(),
        "content": [json.loads(as_text(entry)) for entry in _content_in_use(runtime)],
        "bundled": runtime.library._has_all_bundled or None,
        "lastId": ledger.last_id,
        "lastEvent": runtime.bus.last_id,
        "questions": ledger.questions,
        "turn": ledger.turn,
        "active": encode(ledger.active),
        "castings": [_dump_casting(casting, runtime.library) for _, casting in sorted(ledger.castings.items())],
        "grants": [_dump_grant(grant, holder) for grant, holder in borne],
        "timers": [
            without_nulls(clock=encode(clock), **timer._replace(holder=encode(timer.holder))._asdict())
            for clock in sorted(ledger.timers, key=repr)
            for timer in ledger.timers[clock]
        ],
        "pools": [
            {"holder": encode(holder), "left": dict(sorted(ledger.pools[holder].items()))}
            for holder in sorted(ledger.pools, key=repr)
            if ledger.pools[holder]
        ],
        "trails": [
            {"mover": encode(mover), "places": list(map(encode, ledger.trails[mover]))}
            for mover in sorted(ledger.trails, key=repr)
        ]
        or None,
        "dead": [
            {"creature": encode(creature), "rounds": ledger.rounds_dead[creature]}
            for creature in sorted(ledger.rounds_dead, key=repr)
        ]
        or None,
        "statBlocks": [completed(block, library)[0].to_json() for _, block in sorted(library.creatures.items())]
        or None,
        "gone": [encode(creature) for creature in sorted(ledger.gone, key=repr)],
        "counted": [encode(creature) for creature in sorted(ledger.gone, key=repr) if ledger.gone[creature]],
        "ghosts": [
            {"before": encode(heir), "creatures": list(map(encode, ledger.gone_before[heir]))}
            for heir in sorted(ledger.gone_before, key=repr)
        ],
    }
    return without_nulls(**saved)


def _dump_casting(casting: Casting, library: Library) -> dict[str, Any]:
    entry, profile, shape = casting.entry, casting.profile, casting.shape
    return without_nulls(
        id=casting.id,
        source=entry.id,
        owner=encode(casting.owner),
        targets=list(map(encode, casting.targets)),
        slot=casting.slot,
        profile=profile and without_nulls(
            level=profile.level, spellAttack=profile.spell_attack, spellDc=profile.spell_dc,
            spellModifier=profile.spell_modifier, modifiers=dict(profile.modifiers), proficiency=profile.proficiency,
            size=None if profile.size == "medium" else profile.size,
        ),
        counters=dict(casting.counters),
        fired=[{"key": key, "creature": encode(who), "turn": turn} for (key, who), turn in casting.fired.items()],
        shape=shape and without_nulls(**{key: encode(value) for key, value in shape._asdict().items()}),
        choices=list(casting.choices),
        damageType=casting.damage_type,
        established=casting.established,
        due=casting.due,
        clock=encode(casting.clock),
        holders=list(map(encode, casting.holders)),
        aftermath=casting.kind is AFTERMATH or None,
        picks=[{"option": option, "creature": encode(who)} for option, who in casting.picks] or None,
        front=encode(casting.front),
        isFrontBehind=casting.is_front_behind or None,
        **({} if library.get(entry.id) is entry else {entry.kind: json.loads(as_text(entry))}),
    )  # fmt: skip


def _dump_grant(grant: Grant, holder: Any) -> dict[str, Any]:
    gift, change = grant.gift, None
    terms = {key: encode(value) for key, value in vars(gift).items() if key != "name"}
    if isinstance(gift, StatChange):
        change = without_nulls(
            add=gift.add,
            percent=gift.percent,
            atLeast=gift.at_least,
            fixed=gift.fixed,
            stacks=gift.stacks,
            base=gift.base,
        )
    return without_nulls(
        id=grant.id, holder=encode(holder), casting=grant.casting, source=grant.source, kind=gift.kind,
        name=gift.name, change=change, clock=encode(grant.clock), zoneBound=grant.zone_bound,
        asOwner=grant.as_owner or None, terms=None if change is not None else terms or None,
    )  # fmt: skip


def fill(runtime: Runtime, saved: SavedEngine, place: Callable[[Any], Place]) -> None:
    """Put a saved state into an empty engine."""
    ledger, journal = runtime.ledger, runtime.journal
    ledger.last_id, ledger.questions, ledger.turn = saved.last_id, saved.questions, saved.turn
    ledger.active, runtime.bus.last_id = decode(saved.active), saved.last_event
    ledger.gone.update((decode(creature), creature in saved.counted) for creature in saved.gone)
    ledger.members.update(dict.fromkeys(runtime.host.world.creatures(), True))
    ledger.gone_before.update((decode(g.before), tuple(map(decode, g.creatures))) for g in saved.ghosts)
    known = {*runtime.host.world.creatures(), *ledger.gone}
    if strangers := {str(c) for c in map(decode, saved.creatures()) if c not in known}:
        raise HostError(f"The save speaks of creatures that the world lacks: {', '.join(sorted(strangers))}.")
    ledger.off_map.update(dict.fromkeys(ledger.gone, True))
    ledger.trails.update((decode(t.mover), tuple(place(decode(one)) for one in t.places)) for t in saved.trails)
    ledger.rounds_dead.update((decode(dead.creature), dead.rounds) for dead in saved.dead)
    for g in saved.grants:
        grant = Grant(g.id, g.casting, g.source, g.gift(), decode(g.clock), g.zone_bound, g.as_owner)
        grants.enter(runtime, decode(g.holder), grant)
        if type(grant.gift) is Away:
            ledger.off_map[decode(g.holder)] = True
    for creature in ledger.members:
        if creature in ledger.grants and runtime.host.forms and (sheet := forms.sheet_of(runtime, creature)):
            runtime.host.forms.set_sheet(creature, sheet)
        index(runtime, creature, (runtime.entry_of(creature, name) for name in features_of(runtime, creature)))
    for c in saved.castings:
        casting = _read_casting(c, c.feature or c.spell or runtime.library[c.source], place)
        if casting.entry.kind == "feature" and casting.counters:
            # The first release kept a feature's counters on its casting.
            pools = {pool_name(c.source, name): left for name, left in casting.counters.items()}
            ledger.pools[casting.owner], casting.counters = ledger.pools.get(casting.owner, {}) | pools, {}
        register.enter(runtime, casting)
    ledger.pools.update((decode(pools.holder), pools.left) for pools in saved.pools)
    for t in saved.timers:
        journal.add(ledger.timers, decode(t.clock), Timer(t.casting, decode(t.holder), t.grant, t.edge, t.left))


def _read_casting(saved: SavedCasting, entry: Entry, place: Callable[[Any], Place]) -> Casting:
    brief = AFTERMATH if saved.aftermath else INSTANT if entry.duration.type == "instantaneous" else None
    casting = Casting(
        saved.id,
        STANDING if saved.profile is None else brief or LASTING,
        entry,
        decode(saved.owner),
        decode(saved.targets),
        saved.slot,
        Profile(**dict(saved.profile)) if saved.profile else None,
        saved.counters,
        {(firing.key, decode(firing.creature)): firing.turn for firing in saved.fired},
        choices=tuple(saved.choices),
        damage_type=saved.damage_type,
        established=saved.established,
        due=saved.due,
        clock=decode(saved.clock),
        holders=decode(saved.holders),
        picks=tuple((pick.option, decode(pick.creature)) for pick in saved.picks),
        front=None if saved.front is None else place(decode(saved.front)),
        is_front_behind=saved.is_front_behind,
    )
    if shape := saved.shape:
        toward = None if shape.toward is None else place(decode(shape.toward))
        casting.shape = Shape(shape.kind, shape.size, place(decode(shape.origin)), toward)
    return casting
