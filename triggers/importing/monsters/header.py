"""The figures at the head of a stat block."""

import re
from fractions import Fraction
from itertools import takewhile

from triggers.content.words import ABILITIES, CREATURE_TYPES, DAMAGE_TYPES, SKILLS, STATUSES
from triggers.importing.common import Json, Note
from triggers.importing.files import NotConvertible
from triggers.importing.monsters.record import Record, number, text
from triggers.world import SIZES

_PLAIN_WEAPONS = re.compile(
    r"(?:(?:from|with) )?non ?magical(?: (?:attacks|weapons|damage))?"
    r"(?: (?:not made with|that aren't|that are not|non) ?(?P<metal>silver|adamantine)(?:ed)?(?: weapons?)?)?"
)


def header(record: Record, notes: list[Note]) -> Json:
    """The keys of a stat block that need no prose."""
    block: Json = {}
    for key, name in ("hp", "hit points"), ("ac", "armor class"):
        block[key] = number(record.figures.get(key), name)
        if block[key] is None:
            raise NotConvertible(f"It has no {name}.")
    block["size"] = _word(record, "size", SIZES, "medium", notes)
    block["type"] = _word(record, "type", CREATURE_TYPES, "monstrosity", notes)
    block |= _rank(record, notes)
    scores = _numbers(record.scores, ABILITIES, "Ability scores", notes)
    if missing := [name for name in ABILITIES if name not in scores]:
        notes.append(Note("assumed", "Ability scores", f"10 for {', '.join(missing)}, which the source lacks"))
    block["modifiers"] = {name: (scores.get(name, 10) - 10) // 2 for name in ABILITIES}
    saves = _numbers(record.saves, ABILITIES, "Saves", notes)
    block["saves"] = {name: bonus for name, bonus in saves.items() if bonus != block["modifiers"][name]}
    block["skills"] = _numbers(record.skills, tuple(SKILLS), "Skills", notes)
    block["initiativeBonus"] = number(record.figures.get("initiativeBonus"), "initiative")
    speeds = _numbers(record.speeds, ("walk", "fly", "swim", "climb", "burrow"), "Speed", notes)
    if not speeds:
        notes.append(Note("assumed", "Speed", "0, as the source gives none"))
    if speeds.pop("burrow", 0):
        notes.append(Note("outside", "Burrowing", "height"))
    block["speed"] = speeds.pop("walk", 0)
    block["speeds"] = {name: feet for name, feet in speeds.items() if feet}
    senses = _numbers(record.senses, ("blindsight", "truesight", "darkvision", "tremorsense"), "Senses", notes)
    if senses.pop("tremorsense", 0):
        notes.append(Note("outside", "Tremorsense", "hiding"))
    block["senses"] = {name: feet for name, feet in senses.items() if feet}
    return block | {key: _defenses(key, listed, notes) for key, listed in record.defenses.items()}


def _word(record: Record, key: str, words: tuple[str, ...], default: str, notes: list[Note]) -> str:
    given = text(record.figures.get(key)).lower()
    found = [word for said in re.findall(r"[a-z]+", given) for word in words if said in (word, f"{word}s")]
    if len(found) != 1:
        said = f'says "{given[:40]}"' if given else "gives none"
        notes.append(Note("assumed" if found else "left", key.title(), f"{(found or [default])[0]}; the source {said}"))
    return found[0] if found else default


def _rank(record: Record, notes: list[Note]) -> Json:
    given, bonus = text(record.figures.get("challenge")), number(record.figures.get("proficiency"), "proficiency")
    rating = Fraction(given) if re.fullmatch(r"\d{1,2}(\.\d{1,9}|/[248])?", given) else None
    if rating is None or not ((rating.denominator == 1 and rating <= 30) or str(rating) in ("1/8", "1/4", "1/2")):
        notes.append(Note("assumed", "Challenge", f'none, as the source gives "{given[:20]}"'))
        return {"proficiency": bonus}
    return {"challenge": str(rating), "proficiency": bonus or 2 + max(int(rating) - 1, 0) // 4}


def _numbers(given: Json, names: tuple[str, ...], title: str, notes: list[Note]) -> dict[str, int]:
    """The numbers that are there, under their full names."""
    found = {}
    for key, value in given.items():
        name = next((name for name in names if key.lower() in (name, name[:3])), None)
        if name and (amount := number(value, key)) is not None:
            found[name] = amount
        elif not name and value:
            notes.append(Note("left", title, f'"{key[:40]}" is not known'))
    return found


def _defenses(key: str, listed: str, notes: list[Note]) -> list[str | Json]:
    known = (*STATUSES, "exhaustion") if key == "conditionImmunities" else DAMAGE_TYPES
    found: list[str | Json] = []
    for entry in listed.split(";"):
        words = re.findall(r"[a-z']+", entry.lower().replace("\u2019", "'"))
        kinds = [word for word in words if word in known]
        rest = " ".join(word for word in words if word not in (*known, "and", "or", "none"))
        plain = _PLAIN_WEAPONS.fullmatch(rest)
        physical = [kind for kind in kinds if kind in ("bludgeoning", "piercing", "slashing")]
        if rest in ("", "damage"):
            found += kinds
        elif plain and physical and key != "vulnerabilities":
            metal = {"silver": ["silvered"], "adamantine": ["adamantine"]}.get(plain["metal"], [])
            found += [kind for kind in kinds if kind not in physical]
            found.append({"types": physical, "unless": ["magical", *metal]})
        else:
            # Those that stand alone between commas, before the one with a proviso, hold all the same.
            alone = takewhile(known.__contains__, (part.strip() for part in entry.lower().split(",")))
            found += [kind for kind in alone if kind not in physical]
            notes.append(Note("left", f'"{entry.strip()[:80]}" in {key}', "a defense that is not read"))
    return [one for index, one in enumerate(found) if one not in found[:index]]
