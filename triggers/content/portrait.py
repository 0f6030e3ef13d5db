"""What a file holds, in plain English: a stat block here, and a spell or feature by way of `english`."""

from collections.abc import Iterator, Mapping
from textwrap import indent

from triggers.content.amounts import rising
from triggers.content.creatures import AgainstPlainWeapons, StatBlock, WeaponSpec
from triggers.content.english import describe_entry, rider_summary
from triggers.content.errors import printable
from triggers.content.library import Library
from triggers.content.spell import Entry, Feature
from triggers.content.versions import completed
from triggers.wording import counted, listing, spoken


def describe(entry: Entry | StatBlock, library: Library | None = None) -> str:
    """Several lines that say what a spell, a feature or a stat block does. `library` holds what a stat block names."""
    if not isinstance(entry, StatBlock):
        return describe_entry(entry)
    block, _ = completed(entry, Library() if library is None else library)
    lines = [f"{block.name or block.id} ({block.id})", *_numbers(block), "", *map(_weapon, block.weapons)]
    if block.multiattack:
        lines.append(f"Multiattack: {', or '.join(' + '.join(run) for run in block.runs)}.")
    elif block.attacks > 1:
        lines.append(f"It makes {block.attacks} attacks for one action.")
    lines += _powers(block)
    parts = ["\n".join(map(printable, lines)).rstrip()]
    parts += (indent(describe_entry(held), "  ") for held in block.features if isinstance(held, Feature))
    if block.omitted:
        parts.append("\n".join(map(printable, ["Not carried out:", *(f"  - {text}" for text in block.omitted)])))
    return "\n\n".join(parts)


def _signed(bonuses: Mapping[str, int]) -> str:
    return ", ".join(f"{spoken(name)} {bonus:+}" for name, bonus in bonuses.items())


def _defense(held: str | AgainstPlainWeapons) -> str:
    if isinstance(held, str):
        return held
    return f"{listing(held.types)} from weapons" + (
        f" that are not {listing(held.unless, 'or')}" if held.unless else ""
    )


def _numbers(block: StatBlock) -> Iterator[str]:
    speeds = "".join(f", {way} {feet}" for way, feet in (block.speeds or {}).items())
    kind = f"{(block.size or 'medium').capitalize()} {block.type or 'creature'}"
    rating = f"; challenge {block.challenge}" if block.challenge else ""
    yield f"{kind}; {counted(block.hp, 'hit point')}; AC {block.ac}; speed {block.speed}{speeds}{rating}."
    facts = {
        "Comes from": block.base,
        "Modifiers": _signed(dict(block.modifiers.items())),
        "Saves": _signed(dict(block.saves.items())),
        "Skills": _signed(dict((block.skills or {}).items())),
        "Senses": ", ".join(f"{sense} {feet}" for sense, feet in (block.senses or {}).items()),
        "Resists": "; ".join(map(_defense, block.resistances)),
        "Immune to": "; ".join((*map(_defense, block.immunities), *(block.condition_immunities or ()))),
        "Vulnerable to": "; ".join(block.vulnerabilities),
    }
    yield from (f"{label}: {text}." for label, text in facts.items() if text)


def _weapon(spec: WeaponSpec) -> str:
    weapon = spec.weapon()
    ways = [f"reach {weapon.reach}"] * (weapon.reach is not None)
    ways += [f"range {weapon.range}{f'/{weapon.long_range}' if weapon.long_range else ''}"] * (weapon.range is not None)
    damage = " and ".join(
        f"{dice} {kind}" for dice, kind in ((weapon.damage, weapon.damage_type), *weapon.extra_damage)
    )
    rider = f" On a hit: {rider_summary(spec.rider)}." if spec.rider else ""
    return f"{weapon.id}: {', '.join((f'{weapon.bonus:+} to hit', *ways, damage, *weapon.tags))}.{rider}"


def _powers(block: StatBlock) -> Iterator[str]:
    if block.known_spells:
        slots = ", ".join(f"{count} of level {level}" for level, count in rising(block.slots))
        yield f"Spells, at {block.spell_attack:+} and DC {block.spell_dc}{f'; slots: {slots}' if slots else ''}."
        innate = (
            f"{name} ({f'{how.uses} a day' if how.uses else 'at will'})" for name, how in (block.innate or {}).items()
        )
        yield f"  {', '.join((*block.spells, *innate))}"
    if named := [held for held in block.features if isinstance(held, str)]:
        yield f"Features: {', '.join(named)}."
    if block.legendary_actions:
        yield f"It has {counted(block.legendary_actions, 'legendary action')} a round."
