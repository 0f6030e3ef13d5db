"""Changes of form and of size, which swap a creature's whole sheet."""

from dataclasses import replace
from functools import partial

from triggers import events
from triggers.content.creatures import StatBlock
from triggers.content.library import Library, with_bundled
from triggers.content.versions import completed
from triggers.content.words import ABILITIES, SKILLS
from triggers.engine.acts import conditions, ending, grants, maximum, movement, roster
from triggers.engine.errors import HostError
from triggers.engine.needs import require
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Form, Immunity, StatChange, Status
from triggers.world import SIZES, Creature, Life, Sheet

SHAPED = frozenset({"size", *ABILITIES})
"""The stats whose changes take a new sheet."""
_MIND = "intelligence", "wisdom", "charisma"
_ALWAYS = "name", "reactions", "policies", "death_saves", "pools"
_KEPT = {
    "mind": ("proficiency", "level"),
    "spells": ("level", "spell_attack", "spell_dc", "spell_modifier"),
    "type": ("creature_type",),
}
"""What of its own profile a creature keeps in another form: always, and for each thing that the step `keeps`."""


def take_in(runtime: Runtime, block: StatBlock) -> None:
    """Load the bundled spells and features that a stat block has."""
    if missing := [name for name in block.needs if name not in runtime.library]:
        more = with_bundled(Library(), missing)
        require(runtime.host, more.values(), runtime.host_resolves)
        runtime.journal.set(runtime, "library", runtime.library._extended(more))


def sheet_of(runtime: Runtime, creature: Creature) -> Sheet | None:
    """A creature's sheet in the form and the size that it has been given, if any."""
    assert runtime.host.forms is not None
    forms = [grant.gift for grant in runtime.ledger.grants.get(creature, ()) if isinstance(grant.gift, Form)]
    stats = {g.gift.name for g in runtime.ledger.grants.get(creature, ()) if type(g.gift) is StatChange}
    if not (forms or stats & SHAPED):
        return None
    sheet = runtime.host.forms.own_sheet(creature)
    if forms:
        if (block := runtime.library._stat_block(forms[-1].name)) is None:
            raise HostError(f'{creature} has the form of "{forms[-1].name}", which is not loaded.')
        sheet = _merged(sheet, completed(block, runtime.library)[0].sheet(), forms[-1].keeps, runtime)
    profile, stat = sheet.profile, partial(runtime.sheets.stat, creature)
    size = SIZES[min(max(stat("size", SIZES.index(profile.size)), 0), len(SIZES) - 1)]
    by = {name: stat(name, own := profile.modifiers.get(name, 0)) - own for name in ABILITIES}
    modifiers, saves = (
        {name: held.get(name, 0) + by[name] for name in by} for held in (profile.modifiers, sheet.saves)
    )
    skills = {name: bonus + by[SKILLS[name]] for name, bonus in profile.skills.items()}
    return replace(sheet, profile=replace(profile, size=size, modifiers=modifiers, skills=skills), saves=saves)


def _merged(own: Sheet, form: Sheet, keeps: tuple[str, ...], runtime: Runtime) -> Sheet:
    old, new, saves = own.profile, form.profile, form.saves
    kept = {name: getattr(old, name) for name in (*_ALWAYS, *(name for key in keeps for name in _KEPT.get(key, ())))}
    kept |= {"spells": (), "innate": {}}
    if "spells" in keeps:
        kept |= {"spells": tuple(dict.fromkeys((*old.spells, *new.innate))), "innate": {**new.innate, **old.innate}}
    if "legendary" not in keeps:
        kept["legendary_actions"] = 0
    if "mind" in keeps:
        kept["modifiers"] = {**new.modifiers, **{name: old.modifiers.get(name, 0) for name in _MIND}}
        saves = {**saves, **{name: own.saves.get(name, 0) for name in _MIND}}
    if "proficiencies" in keeps:
        modifiers, bonus = kept.get("modifiers", new.modifiers), old.proficiency_bonus
        trained = (name for name in ABILITIES if own.saves.get(name, 0) > old.modifiers.get(name, 0))
        saves = {**saves, **{name: max(saves.get(name, 0), modifiers.get(name, 0) + bonus) for name in trained}}
        skills = {
            name: n - old.modifiers.get(SKILLS[name], 0) + modifiers.get(SKILLS[name], 0)
            for name, n in old.skills.items()
        }
        kept["skills"] = {**new.skills, **{name: max(n, new.skills.get(name, n)) for name, n in skills.items()}}
    if "features" in keeps:
        kept |= {key: (*getattr(old, key), *getattr(new, key)) for key in ("features", "own_features", "flags")}
    elif "traits" in keeps:
        kept["features"] = (*(name for name in old.features if not runtime.library[name].cost), *new.features)
        kept["own_features"] = (*(one for one in old.own_features if not one.cost), *new.own_features)
    return replace(form, profile=replace(new, **kept), saves=saves)


def reshape(runtime: Runtime, creature: Creature) -> None:
    """Bring the world, and what the engine holds for a creature, in line with its form and size."""
    assert runtime.host.forms is not None
    origin = runtime.geometry.position(creature)
    runtime.host.forms.set_sheet(creature, sheet_of(runtime, creature))
    roster.equip(runtime, creature, is_new=False)
    for name in runtime.sheets.profile(creature).condition_immunities:
        conditions.set_aside(runtime, creature, name)
    for name in sorted({g.gift.name for g in runtime.ledger.grants.get(creature, ()) if type(g.gift) is Status}):
        conditions.bring_back(Immunity(name), runtime, creature)
    if runtime.geometry.position(creature) != origin:
        movement.placed(runtime, creature, origin)
    else:
        runtime.now.moves += 1
        grants.check_zones(runtime, creature)


def announce(runtime: Runtime, creature: Creature, form: str | None) -> None:
    """Tell of a change of form. Whatever the creature held with its old body, it lets go."""
    runtime.bus.record(events.FormChanged(creature, form))
    for casting in runtime.castings.by(creature):
        if casting.entry.kind == "feature" and "grappled" in casting.entry.binding:
            ending.discard(runtime, casting, "step")


@grants.UNDO
def _revert(gift: Form, runtime: Runtime, creature: Creature) -> None:
    announce(runtime, creature, None)
    if gift.hp is not None and (health := runtime.host.health):
        left = gift.hp if runtime.roster.life(creature) in (Life.UP, Life.DOWN) else 0
        maximum.put(runtime, creature, left, health.max_hit_points(creature) + gift.max_hp_by)
    reshape(runtime, creature)


@grants.UNDO
def _change_back(gift: StatChange, runtime: Runtime, creature: Creature) -> None:
    if gift.name == "max_hp":
        maximum.settle(runtime, creature)
    elif gift.name in SHAPED:
        reshape(runtime, creature)
