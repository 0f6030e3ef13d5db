"""Faults in a creature or a stat block: alone, and against the content that it names."""

from collections.abc import Iterable, Iterator

from triggers.content import bundled
from triggers.content.checks import check_entry, check_rider
from triggers.content.creatures import HIT_DICE, CreatureSpec, Stats
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.document import Document
from triggers.content.errors import closest
from triggers.content.library import Library
from triggers.content.scope import no_effect
from triggers.content.settings import Settings
from triggers.content.spell import Entry, Feature
from triggers.content.steps.casting import Cast
from triggers.content.steps.rolls import Attack
from triggers.content.versions import check_starts


def check_alone(creature: Stats, document: Document, at: Pointer) -> None:
    """Report the faults of the keys that a creature or a stat block gives itself."""
    for index, held in enumerate(creature.features):
        document.accept(getattr(held, "accept", None) or (), (*at, "features", index))
    document.report_all(problem.under(*at) for problem in own_faults(creature))


def own_faults(creature: Stats) -> Iterator[Problem]:
    """Those same faults."""
    for key in (key for key in ("hp", "ac") if not (creature.base or creature.says(key))):
        yield Problem("missing-key", (key,), f'"{key}" is missing. Give it, or name a stat block in "from".')
    yield from repeats((weapon.id for weapon in creature.weapons), "weapon", ("weapons",))
    for index, weapon in enumerate(creature.weapons):
        if weapon.long_range is not None and not (weapon.range and weapon.range < weapon.long_range):
            yield no_effect("longRange", 'it needs a shorter "range"').under("weapons", index)
        if weapon.rider:
            yield from (problem.under("weapons", index, "onHit") for problem in check_rider(weapon.rider))
    for index, held in enumerate(creature.features):
        if isinstance(held, Feature):
            yield from (problem.under("features", index) for problem in check_entry(held))
    for name, how in (creature.innate or {}).items():
        if how.pool and not how.uses:
            yield no_effect("pool", 'it has no "uses"').under("innate", name)
    if creature.multiattack and creature.attacks > 1 and creature.says("attacks"):
        yield no_effect("attacks", '"multiattack" says what one action pays for')
    if creature.multiattack and len({type(item) for item in creature.multiattack}) > 1:
        yield Problem("wrong-type", ("multiattack",), '"multiattack" is a list of weapons, or a list of such lists.')


def check_whole(creature: Stats, library: Library | None) -> Iterator[Problem]:
    """The faults of one that has all its keys from its stat block. With no library, references go unchecked."""
    if creature.max_hp is not None and creature.hp > creature.max_hp:
        yield Problem("invalid-value", ("hp",), f'"hp" is {creature.hp}, above "maxHp" of {creature.max_hp}.')
    if getattr(creature, "state", None) and creature.hp:
        yield no_effect("state", "it still has hit points")
    if creature.slot_rest and not (creature.slots or getattr(creature, "max_slots", None)):
        yield no_effect("slotRest", 'it has no "slots"')
    weapons = [weapon.id for weapon in creature.weapons]
    powers = {*creature.needs, *(held.id or held.base for held in creature.features if not isinstance(held, str))}
    powers -= {held.id for held in creature.own_features if held.cost != "action"}
    for index, item in enumerate(creature.multiattack or ()):
        for inner, name in enumerate([item] if isinstance(item, str) else item):
            if name not in weapons and name not in powers:
                at: Pointer = ("multiattack", index) if isinstance(item, str) else ("multiattack", index, inner)
                yield Problem("unknown-reference", at, f'It has no weapon "{name}".', closest(name, weapons))
    for index, name in enumerate(creature.conditions):
        if name in (creature.condition_immunities or ()):
            yield Problem("no-effect", ("conditions", index), f"It is immune to being {name}, and starts without.")
    for index, held in enumerate(creature.features):
        for at, step in held.parts() if isinstance(held, Feature) else ():
            if (
                isinstance(step, Attack)
                and step.by == "owner"
                and step.weapon not in (None, "same", "unarmed-strike", *weapons)
            ):
                message, near = f'It has no weapon "{step.weapon}".', closest(str(step.weapon), weapons)
                yield Problem("unknown-reference", ("features", index, *at, "weapon"), message, near)
            if isinstance(step, Cast) and step.spell not in (None, *creature.known_spells):
                message, near = f'It knows no spell "{step.spell}".', closest(str(step.spell), creature.known_spells)
                yield Problem("unknown-reference", ("features", index, *at, "spell"), message, near)
    if library is not None:
        yield from _references(creature, library)
        yield from _started(creature, library)


def _started(creature: Stats, library: Library) -> Iterator[Problem]:
    for index, held in enumerate(creature.features):
        for problem in check_starts(held, library) if isinstance(held, Feature) else ():
            yield problem.under("features", index)
    for index, weapon in enumerate(creature.weapons):
        for problem in check_starts(weapon.rider, library) if weapon.rider else ():
            yield problem._replace(pointer=("weapons", index, "onHit", *problem.pointer[3:]))


def _references(creature: Stats, library: Library) -> Iterator[Problem]:
    for kind, ids in ("spell", creature.spells), ("feature", creature.features):
        for index, name in enumerate(ids):
            yield from reference(name, kind, library, (f"{kind}s", index)) if isinstance(name, str) else ()
    for name in creature.innate or ():
        yield from (problem._replace(on_key=True) for problem in reference(name, "spell", library, ("innate", name)))
    left = getattr(creature, "left", None)
    if not (creature.pools or creature.features or creature.legendary_actions or creature.policies or left):
        return
    entries = [*filter(None, map(library._find, creature.needs)), *creature.own_features]
    shared = {name for entry in entries for name in entry.pools or ()}
    for name in (name for name in creature.pools or () if name not in shared):
        problem = no_effect(name, "none of its spells and features has that pool").under("pools")
        yield problem._replace(suggestion=closest(name, shared))
    yield from _policies(creature, library)
    yield from _left(creature, entries) if isinstance(creature, CreatureSpec) else ()
    has_legendary = any(entry.cost == "legendary" for entry in entries)
    if creature.legendary_actions and not has_legendary:
        yield no_effect("legendaryActions", 'none of its features has the "cost" "legendary"')
    elif has_legendary and not creature.legendary_actions:
        yield Problem(
            "cannot-fire", ("features",), 'Its legendary features are never offered: it has no "legendaryActions".'
        )


def _policies(creature: Stats, library: Library) -> Iterator[Problem]:
    own = {feature.id: feature for feature in creature.own_features}
    for name in creature.policies or ():
        entry = own.get(name) or library._find(name)
        if entry is None:
            near = closest(name, [*own, *library, *bundled.paths()])
            yield Problem(
                "unknown-reference", ("policies", name), f'There is no spell or feature "{name}".', near, True
            )
        elif not entry.can_be_offered:
            yield no_effect(name, "it never makes an offer").under("policies")


def _left(creature: CreatureSpec, entries: list[Entry]) -> Iterator[Problem]:
    names = [name for entry in entries for name in entry.pools or ()]
    names += (f"{entry.id}/{name}" for entry in entries if isinstance(entry, Feature) for name in entry.own_counters)
    names += (f"{name}/innate" for name, how in (creature.innate or {}).items() if how.uses)
    names += [HIT_DICE] if creature.hit_dice else []
    for name in (name for name in creature.left or () if name not in names):
        yield no_effect(name, "it has no such limited use").under("left")._replace(suggestion=closest(name, names))


def check_under(creature: Stats, settings: Settings, library: Library) -> Iterator[Problem]:
    """The faults of the keys that a creature gives itself, under some settings."""
    if creature.death_saves and not settings.dying:
        yield no_effect("deathSaves", 'nobody dies under these rules. Play by "2014" or "2024"')
    if getattr(creature, "state", None) and not settings.dying:
        yield no_effect("state", 'nobody dies under these rules. Play by "2014" or "2024"')
    if creature.initiative_bonus is not None and not settings.roll_initiative:
        yield no_effect("initiativeBonus", 'the setting "rollInitiative" is off')
    named: list[tuple[Pointer, str]] = [
        *((("spells", i), name) for i, name in enumerate(creature.spells)),
        *((("innate", n), n) for n in creature.innate or ()),
    ]
    for at, name in named if settings.edition == "2024" else ():
        if library._find(newer := f"{name.removesuffix('-2014')}-2024"):
            yield Problem("other-edition", at, f'The rules are those of 2024, and "{name}" is not.', newer)


def reference(name: str, kind: str, library: Library, at: Pointer) -> Iterator[Problem]:
    """The fault, if there is no spell or feature of an id."""
    entry = library._find(name)
    if entry is None:
        message = f'There is no {kind} "{name}", bundled or in this encounter\'s "content".'
        yield Problem("unknown-reference", at, message, closest(name, [*library, *bundled.paths()]))
    elif entry.kind != kind:
        yield Problem("unknown-reference", at, f'"{name}" is a {entry.kind}: list it in "{entry.kind}s".')


def repeats(ids: Iterable[str], noun: str, at: Pointer) -> Iterator[Problem]:
    """The fault of each id in a list that has been used before."""
    seen = set()
    for index, name in enumerate(ids):
        if name.lower() in seen:
            yield Problem("duplicate-id", (*at, index, "id"), f'There is already a {noun} "{name}".')
        seen.add(name.lower())
