"""Reading a monster's lists of spells."""

import re

from triggers.content import bundled
from triggers.content.spell import Spell
from triggers.importing.common import Json, Note, slug
from triggers.importing.monsters.act import Act, merge
from triggers.importing.monsters.phrases import Voice, filled, pattern, plain, table, unread

_HEADING = re.compile(
    r"(?P<will>at will|cantrips(?: \(at[ -]will\))?|constant)\s*:"
    r"|(?P<uses>\d{1,2}) ?/ ?day(?P<each> each)?\s*:"
    r"|(?P<level>[1-9])(?:st|nd|rd|th)[ -]level \((?P<slots>\d{1,2}) slots?\)\s*:",
    re.IGNORECASE,
)


def spell_id(name: str, edition: str | None) -> str | None:
    """The bundled spell of a name, in the version of an edition."""
    wanted = slug(name)
    wanted = table("spells")["aliases"].get(wanted, wanted)
    for one in [f"{wanted}-{edition}", wanted]:
        if one in bundled.paths() and isinstance(bundled.entry(one), Spell):
            return one
    return None


def named(said: str, edition: str | None) -> list[str] | None:
    """The bundled spells of a list that has lost its commas, if each of its words is part of one."""
    words = said.removeprefix("or ").split()
    for end in range(min(len(words), 5), 0, -1):
        if first := spell_id(" ".join(words[:end]), edition):
            rest = named(" ".join(words[end:]), edition) if words[end:] else []
            return None if rest is None else [first, *rest]
    return None


def grant(act: Act, cost: str, limits: Json, block: Json) -> None:
    """Give a stat block the spells that an action casts. It uses up the `limits` that it can carry out."""
    innate = block.setdefault("innate", {})
    for spell in map(bundled.entry, act.spells):
        assert isinstance(spell, Spell)
        how = act.manner | ({"level": slot} if (slot := act.values.get("slot", 0)) > spell.level > 0 else {})
        if cost == "legendary":
            _aim(act, spell, how.pop("selfOnly", False))
            if level := how.pop("level", None):
                act.steps[0]["level"] = level
            if "uses" in innate.setdefault(spell.id, how | {"cued": True}):
                act.omits.append("it spends a use of the spell")
            continue
        if limits.keys() & {"uses", "recharge"}:
            how |= {"uses": limits.get("uses", 1)} | ({"pool": act.values["id"]} if act.spells[1:] else {})
        if innate.setdefault(spell.id, how) != how:
            act.omits.append("it is cast as in its list of spells")
        if cost not in (spell.cost, "trait"):
            act.omits.append("a spell keeps its own casting time")
    if cost != "legendary":
        if limits.pop("recharge", None):
            act.omits.append("it is cast once, with no recharge")
        limits.pop("uses", None)


def _aim(act: Act, spell: Spell, is_for_itself: bool) -> None:
    """Give a legendary action the reach of the spell that it casts."""
    shape = spell.area or spell.zone
    if is_for_itself or spell.aim == "self":
        act.steps[0]["who"] = "owner"
        return
    feet = shape.size if shape and spell.starts_at_owner(shape) else spell.range.feet
    act.feature |= {"range": {"type": "ranged", "distance": feet}, "targets": {"others": True}}


def is_peaceful(name: str) -> bool:
    """Whether a spell is known to have no part in a fight."""
    return slug(name) in table("spells")["outside"]


def has_lists(prose: str) -> bool:
    """Whether a paragraph lists spells."""
    return "spell" in prose.lower() and any(_HEADING.finditer(re.sub(r"[*_]", "", prose)))


def set_numbers(block: Json, values: Json, title: str, notes: list[Note]) -> None:
    """Give a caster its DC and bonuses. Those that its paragraph does not state follow from its ability."""
    modifier = block["modifiers"].get(values.get("ability"))
    if modifier is None and "dc" not in values:
        return
    bonus = (block.get("proficiency") or 2) + (modifier or 0)
    dc = values.get("dc", 8 + bonus)
    if block.setdefault("spellDc", dc) != dc and "dc" in values:
        notes.append(Note("left", title, "a second spell DC; the first is used"))
    block.setdefault("spellAttack", values.get("bonus", dc - 8))
    block.setdefault("spellModifier", modifier or 0)
    if "level" in values:
        block["level"] = values["level"]


def read(title: str, prose: str, voice: Voice, block: Json, notes: list[Note]) -> None:
    """Put a paragraph's spells, slots and numbers into a stat block."""
    prose = re.sub(r"[*_]", "", prose)
    headings = list(_HEADING.finditer(prose))
    values = _preamble(title, prose[: headings[0].start()], voice, notes)
    if values is None:
        return
    set_numbers(block, values, title, notes)
    if "spellDc" not in block:
        notes.append(Note("left", title, "its spell DC is not stated"))
    for heading, after in zip(headings, [*(one.start() for one in headings[1:]), len(prose)], strict=True):
        listed, _, rest = prose[heading.end() : after].strip().partition("\n")
        if rest := rest.strip("-\u2022 \n"):
            notes.append(Note("left", title, unread(voice.sentences(rest), partly=True)))
        if heading["slots"]:
            merge(block, {"slots": {heading["level"]: int(heading["slots"])}})
        names = [one for name in re.findall(r"(?:[^,;(]|\([^)]*\))+", listed) if (one := name.strip(" .-"))]
        is_shared = heading["uses"] and not heading["each"] and len(names) > 1
        values["pool"] = f"{heading['uses']}-a-day" if is_shared else None
        for name in names:
            _add(name.removeprefix("and "), heading, values, block, notes)


def _preamble(title: str, prose: str, voice: Voice, notes: list[Note]) -> Json | None:
    """The numbers in the sentences before the lists, or `None` if the lists hang on something that is not read."""
    values: Json = {}
    for index, sentence in enumerate(voice.sentences(prose)):
        at = 0
        while at < len(sentence.plain):
            phrases = table("spells")["clauses"]
            found = next(((m, one) for one in phrases if (m := pattern(one["says"]).match(sentence.plain, at))), None)
            if not found:
                notes.append(Note("left", title, unread([sentence], partly=bool(index or at))))
                if not index and not at:
                    return None
                break
            said = {key: int(v) if v.lstrip("+-").isdigit() else v for key, v in found[0].groupdict().items() if v}
            values |= said | filled(found[1].get("sets", {}), said)
            at = found[0].end() + 1
    return values


def _add(said: str, heading: re.Match[str], values: Json, block: Json, notes: list[Note]) -> None:
    name, _, aside = (part.strip(" )") for part in said.partition("("))
    title = f"The spell {name[:60].lower()}"
    if not (known := spell_id(name, block.get("edition"))):
        is_outside = is_peaceful(name)
        notes.append(
            Note("outside", title, "its use lies outside a fight")
            if is_outside
            else Note("left", title, "a spell that is not bundled")
        )
        return
    level = pattern("<upcast>").fullmatch(plain(aside))
    is_for_itself = pattern("<self_only>").fullmatch(plain(aside)) and not heading["slots"]
    if aside and not (level or is_for_itself):
        notes.append(Note("left", title, "a proviso on a spell"))
    if heading["slots"] or heading[0].lower().startswith("cantrip"):
        merge(block, {"spells": [known]})
        return
    innate: Json = {"uses": int(heading["uses"])} if heading["uses"] else {}
    spell = bundled.entry(known)
    if level and isinstance(spell, Spell) and (slot := int(re.findall(r"\d", level[0])[0])) > spell.level > 0:
        innate["level"] = slot
    innate |= {"pool": values["pool"]} if values["pool"] else {}
    innate |= {"silent": True} if values.get("silently") else {}
    innate |= {"selfOnly": True} if is_for_itself and spell.aim == "creatures" else {}
    if block.setdefault("innate", {}).setdefault(known, innate) != innate:
        notes.append(Note("left", title, "it is listed twice; the first counts"))
