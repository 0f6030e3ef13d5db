"""Flags and tags are plain labels, so a slip in one shows only against all the files in sight."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from triggers.content import bundled
from triggers.content.conditions.creatures import HasFlag
from triggers.content.creatures import Stats
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.document import Document
from triggers.content.encounter import Encounter
from triggers.content.errors import closest
from triggers.content.model import Part
from triggers.content.spell import Entry
from triggers.content.steps.casting import Dispel
from triggers.content.steps.lasting import Flag
from triggers.content.triggers.attacks import AttackKind
from triggers.content.triggers.base import Filter
from triggers.content.triggers.health import Damaging
from triggers.content.triggers.rolls import Testing
from triggers.content.words import ABILITIES, CREATURE_TYPES, DAMAGE_TYPES, FLAGS, SKILLS, STATUSES, WEAPON_TAGS

_OF_ATTACKS = ("opportunity", "off_hand", *WEAPON_TAGS)
_OF_ROLLS = ("concentration", "spell", "death", "initiative", *SKILLS)
_OTHER_KEYS = {
    **dict.fromkeys(("melee", "ranged"), "range"),
    **dict.fromkeys(("weapon", "spell", "attack"), "source"),
    **dict.fromkeys(DAMAGE_TYPES, "damageTypes"),
    **dict.fromkeys(ABILITIES, "abilities"),
    "critical": "critical",
}
"""Words that are taken for tags, and the key that each really belongs to."""
_SLIP = 0.8
"""How alike two labels must be for one to pass for a slip."""


class _Labels(NamedTuple):
    flags_set: set[str]
    flags_read: set[str]
    tags: set[str]
    ids: set[str]


def _labels(entries: Sequence[Entry]) -> _Labels:
    labels = _Labels(set(), set(), set(), set())
    for entry in entries:
        labels.ids.add(entry.id)
        labels.flags_set.update(getattr(entry, "flags", ()), (s.flag for s in entry.steps if isinstance(s, Flag)))
        labels.flags_read.update([entry.zone.unless] if entry.zone and entry.zone.unless else ())
        labels.flags_read.update(entry.flags_tested)
        labels.tags.update(entry.tags, (tag for step in entry.steps for tag in getattr(step, "tags", None) or ()))
    return labels


@cache
def _bundled() -> _Labels:
    blocks = [bundled.creature(name) for name in bundled.creature_paths()]
    riders = (weapon.rider for block in blocks for weapon in block.weapons if weapon.rider)
    labels = _labels([*map(bundled.entry, bundled.paths()), *(f for b in blocks for f in b.own_features), *riders])
    labels.flags_set.update(flag for block in blocks for flag in block.flags)
    return labels


def check_labels(
    placed: Sequence[tuple[Entry, Document, Pointer]],
    creatures: Sequence[Stats],
    encounters: Sequence[Encounter],
    others: Sequence[Entry],
) -> None:
    """Report the flags and tags of some entries that mean nothing to the rest, to `others` or to any creature."""
    users = [one for one in placed if '"flag"' in (text := one[1].text or '"flag"') or 'ag"' in text]
    if not users:
        return
    riders = (weapon.rider for creature in creatures for weapon in creature.weapons if weapon.rider)
    own = _labels([*(entry for entry, _, _ in placed), *others, *riders])
    own.flags_set.update(FLAGS, CREATURE_TYPES, (flag for creature in creatures for flag in creature.flags))
    own.flags_read.update(FLAGS, CREATURE_TYPES, (flag for e in encounters for flag in _expected_flags(e)))
    own.tags.update(tag for creature in creatures for weapon in creature.weapons for tag in weapon.tags)
    for entry, document, at in users:
        _report(document, at, entry, own)


def _expected_flags(scenario: Encounter) -> Iterator[str]:
    lists = (value for step in scenario.steps for key, value in step.expect.items() if key.endswith(".flags"))
    return (str(flag) for value in lists if isinstance(value, list) for flag in value)


def _report(document: Document, at: Pointer, entry: Entry, own: _Labels) -> None:
    for path, part in entry.parts():
        document.report_all(problem.under(*at, *path) for problem in (*_flag(part, own), *_tag(part, own)))


def _flag(part: Part, own: _Labels) -> Iterator[Problem]:
    if isinstance(part, HasFlag) and part.flag not in own.flags_set and part.flag not in _bundled().flags_set:
        cure = ' For the condition, use "has_condition".' if part.flag in STATUSES else ""
        message = f'No spell, feature or creature here sets the flag "{part.flag}".{cure}'
        yield Problem(
            "unknown-flag", ("flag",), message, closest(part.flag, sorted(own.flags_set | _bundled().flags_set))
        )
    elif isinstance(part, Flag) and part.flag not in own.flags_read and part.flag not in _bundled().flags_read:
        cure = ' For the condition, use a "condition" step.' if part.flag in STATUSES else ""
        message = f'Neither the engine nor any file here reads the flag "{part.flag}".{cure}'
        yield Problem("unread-flag", ("flag",), message, closest(part.flag, sorted(own.flags_read)))


def _tag(part: Part, own: _Labels) -> Iterator[Problem]:
    key, tag = ("weaponTag", part.weapon_tag) if isinstance(part, Filter) else ("tag", getattr(part, "tag", None))
    # A host's weapons may have any tag, so on them only what looks like a mistake is reported.
    is_open = isinstance(part, AttackKind | Damaging | Filter)
    builtin = _OF_ATTACKS if is_open else _OF_ROLLS if isinstance(part, Testing) else ()
    if tag is None or isinstance(part, Dispel) or tag in builtin or tag in own.tags:
        return
    if (other := _OTHER_KEYS.get(tag)) and other in (field.alias for field in type(part).model_fields.values()):
        yield Problem("unknown-tag", (key,), f'Nothing here is tagged "{tag}". Use the key "{other}".')
    elif tag in _bundled().tags:
        return
    elif tag in own.ids or tag in bundled.paths():
        yield Problem("unknown-tag", (key,), f'"{tag}" is an id, and an id is no tag. Give that file "tags".')
    elif (near := closest(tag, sorted({*builtin, *own.tags, *_bundled().tags}), _SLIP)) or not is_open:
        yield Problem("unknown-tag", (key,), f'Nothing here is tagged "{tag}".', near)
