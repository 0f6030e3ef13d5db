"""One monster as a stat block, with an account of what is left."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from triggers.content import bundled
from triggers.content.diagnostics import Diagnostic
from triggers.content.validation import validate_files
from triggers.importing.common import Json, Note, slug
from triggers.importing.files import NotConvertible, free_id
from triggers.importing.monsters import multiattack, reading, shaping, spells
from triggers.importing.monsters.act import Act, merge
from triggers.importing.monsters.header import header
from triggers.importing.monsters.phrases import Sentence, Voice, filled, joined, pattern, plain, table, unread
from triggers.importing.monsters.record import Paragraph, Record
from triggers.importing.tree import nodes
from triggers.wording import listing

_TEXT = 10_000
_PARAGRAPHS = 200
_MEANT = {"only-prose"}
_OPTION = re.compile(r"\n[-*_ ]*((?:[A-Z][\w'-]* ?){1,4})[.:][*_]* ")


class Conversion(NamedTuple):
    """A valid stat block, and the notes on it."""

    block: Json
    notes: list[Note]


def convert(record: Record, block_id: str) -> Conversion:
    """Convert a monster, or raise `NotConvertible`. A paragraph that would make it invalid is left out, and named."""
    if len(record.paragraphs) > _PARAGRAPHS or any(len(one.text) > _TEXT for one in record.paragraphs):
        raise NotConvertible(f"It has over {_PARAGRAPHS} traits and actions, or one of over {_TEXT:,} characters.")
    conversion = _Builder(record, block_id).build(record.paragraphs)
    if not _fault(conversion):
        return conversion
    if fault := _fault(_Builder(record, block_id).build([])):
        raise NotConvertible(f"It would not make a valid stat block: {fault.message}")
    sound: list[Paragraph] = []
    notes = []
    for paragraph in sorted(record.paragraphs, key=_turn):
        if fault := _fault(_Builder(record, block_id).build([*sound, paragraph])):
            notes.append(Note("left", paragraph.name[:80], f"it would not be valid: {fault.message}"))
        else:
            sound.append(paragraph)
    conversion = _Builder(record, block_id, notes).build(sound)
    if fault := _fault(conversion):
        raise NotConvertible(f"It would not make a valid stat block: {fault.message}")
    return conversion


def _fault(conversion: Conversion) -> Diagnostic | None:
    """The first thing that is wrong with a stat block. It is made to accept the warnings that are meant."""
    found = validate_files([conversion.block]).diagnostics
    if meant := sorted({one.code for one in found} & _MEANT):
        conversion.block["accept"] = meant
    return next((one for one in found if one.code not in _MEANT), None)


def _turn(paragraph: Paragraph) -> int:
    """Paragraphs are read so that whatever one of them may name is already there."""
    if _is_multiattack(paragraph):
        return 4
    if pattern("<attack>").match(plain(paragraph.text[:80])):
        return 0
    return 1 if spells.has_lists(paragraph.text) else 2 if paragraph.kind == "action" else 3


def _is_multiattack(paragraph: Paragraph) -> bool:
    return paragraph.kind == "action" and slug(paragraph.name).replace("-", "").startswith("multiattack")


@lru_cache(maxsize=1024)
def _stem(name: str) -> str:
    return re.sub(r"(?<=hoo)ves$|f$|(?<=[hx])es$|s$", "", slug(name))


class _Builder:
    def __init__(self, record: Record, block_id: str, notes: list[Note] | None = None) -> None:
        self.notes = [*record.notes, *(notes or ())]
        prose = " ".join(paragraph.text for paragraph in record.paragraphs)
        edition = record.edition or ("2024" if re.search(r"Attack Roll:|Saving Throw:", prose) else "2014")
        if not record.edition:
            self.notes.append(Note("assumed", "Edition", f"{edition}, by its wording"))
        self.block: Json = {"kind": "creature", "id": block_id, "name": record.name[:200], "edition": edition}
        self.block |= {"credit": record.credit[:1000], "description": None, "omitted": [], "outOfScope": []}
        self.block |= header(record, self.notes)
        self.voice = Voice(record.name, self.block["type"], prose)
        self.weapons: list[Json] = []
        self.features: list[Json] = []
        self.named: dict[str, list[str]] = {}
        """The ids of the weapons, or of the feature, that each name stands for."""
        self.awaited: dict[str, str] = {}
        """While attacks are read, the ids of them all, as one may name a later one."""
        self.weapon_tags: list[str] = []

    def build(self, paragraphs: list[Paragraph]) -> Conversion:
        for paragraph in sorted(paragraphs, key=_turn):
            self.awaited = {_stem(p.name): slug(p.name) for p in paragraphs if _turn(paragraph) == _turn(p) == 0}
            self._paragraph(paragraph)
        if self.weapon_tags:
            for weapon in self.weapons:
                weapon["tags"] = list(dict.fromkeys([*weapon.get("tags", ()), *self.weapon_tags]))
        if any(feature.get("cost") == "legendary" for feature in self.features):
            self.block["legendaryActions"] = 3
            self.notes.append(Note("assumed", "Legendary actions", "three a round, as the source gives no number"))
        lingers = table("parts")["lingering"]["feature"]
        lingering = {
            one["with"]["name"] for one in nodes(self.weapons + self.features) if one.get("feature") == lingers
        }
        if len(lingering) > 1:
            self._leave(listing(sorted(lingering)), "on one creature, what one leaves replaces what another left")
        features = [one["from"] if one.keys() == {"from"} else one for one in self.features]
        notes = list(dict.fromkeys(self.notes))
        told = {
            kind: [f"{n.field}: {n.text}." for n in notes if n.kind == kind] for kind in ("left", "outside", "assumed")
        }
        self.block |= {"weapons": self.weapons, "features": features}
        self.block |= {"omitted": told["left"], "outOfScope": told["outside"]}
        self.block["description"] = " ".join(f"Assumed for {line}" for line in told["assumed"]) or None
        return Conversion({key: value for key, value in self.block.items() if value not in (None, [], {})}, notes)

    def _paragraph(self, paragraph: Paragraph) -> None:
        name = re.sub(r"\([^)]*\)|[*_]", "", paragraph.name).strip(" .:")[:80] or "Unnamed"
        sentences = self.voice.sentences(paragraph.text)
        if about := _outside(re.sub(r"(?i)^variant\W+", "", name), joined(sentences)):
            self.notes.append(Note("outside", name, about))
            return
        if paragraph.kind == "other" or not sentences:
            self._leave(name, "not read" if paragraph.kind == "other" else "it has no text")
            return
        if pattern("<optional>").match(plain(name)):
            self._leave(name, "an optional rule")
            return
        limits = self._limits(name, [*re.findall(r"\(([^)]*)\)", paragraph.name), *paragraph.aside.split(";")])
        if _is_multiattack(paragraph):
            self._multiattack(name, sentences, limits)
        elif spells.has_lists(paragraph.text) and not pattern("<casts_one>").match(joined(sentences)):
            spells.read(name, paragraph.text, self.voice, self.block, self.notes)
            if limits:
                self._leave(name, "a limit on its use")
        elif pattern("<one_of>").fullmatch(sentences[0].plain) and _OPTION.search(paragraph.text):
            self._options(name, paragraph, limits)
        else:
            self._act(name, paragraph.kind, sentences, limits)

    def _leave(self, name: str, reason: str) -> None:
        self.notes.append(Note("left", name, reason))

    def _limits(self, name: str, asides: list[str]) -> Json:
        limits: Json = {}
        for aside in filter(None, map(plain, asides)):
            for phrase in table("limits"):
                if found := pattern(phrase["says"]).fullmatch(aside):
                    values = {key: int(value) for key, value in found.groupdict().items() if value}
                    limits |= filled(phrase.get("feature", {}), values)
                    self.notes += [Note(kind, name, phrase[kind]) for kind in ("assumed", "left") if kind in phrase]
                    break
            else:
                self._leave(name, "a limit on its use")
        return limits

    def _options(self, name: str, paragraph: Paragraph, limits: Json) -> None:
        """Several actions under one name, which share its uses."""
        pool = slug(name) or "uses"
        if limits.keys() & {"recharge", "uses"}:
            limits |= {"pools": {pool: limits.pop("uses", 1)}, "spends": {pool: 1}}
        parts = _OPTION.split(paragraph.text)[1:]
        for title, prose in zip(parts[::2], parts[1::2], strict=True):
            self._act(title.strip(), paragraph.kind, self.voice.sentences(prose), dict(limits))

    def _act(self, name: str, kind: str, sentences: list[Sentence], limits: Json, known: Json | None = None) -> None:
        taken = {one.get("id") or one["from"] for one in self.weapons + self.features}
        own = slug(name) or "unnamed"
        values = {"id": free_id(own, taken), "name": name, "own_size": self.block["size"], "uses": limits.get("uses")}
        values["own_challenge"] = int(Fraction(self.block.get("challenge", 0)))
        values["at_will"] = kind == "action" and not limits
        values |= {"label": own.replace("-", "_")[:40], **(known or {})}
        values["own_speed"] = max(self.block["speed"], self.block["speeds"].get("fly", 0))
        values["own_weapons"] = {
            one["id"]: {k: one[k] for k in one.keys() & {"id", "reach", "range"}} for one in self.weapons
        }
        act, left = reading.read(Act(kind, values), sentences, self._lookup)
        is_read = (act.begun and len(left) < len(sentences)) or bool(act.weapon and "damage" in act.weapon)
        if left:
            self._leave(name, unread(left, partly=is_read or bool(known)))
        elif not act.begun:
            self._leave(name, "not read")
        if act.save and re.search(table("words")["magic"], joined(sentences)):
            merge(act.feature, {"tags": ["magical"]})
        count = len(self.features) + len(self.weapons)
        self._place(act, limits, taken)
        is_empty = count == len(self.features) + len(self.weapons)
        if is_empty and not (left or act.block or act.weapon_tags or act.omits or act.outside or act.is_settled):
            self._leave(name, "not read")
        self.notes += [Note("left", name, reason) for reason in act.omits]
        self.notes += [Note("outside", name, reason) for reason in act.outside]
        self.notes += [Note("assumed", name, what) for what in act.assumes]

    def _place(self, act: Act, limits: Json, taken: set[str]) -> None:
        """Put what was read into the stat block."""
        own, name = act.values["id"], act.values["name"]
        title = {"id": own, "name": name}
        if own in bundled.paths():
            title["id"] = free_id(f"{own}-{'trait' if act.kind == 'trait' else 'action'}", taken)
        merge(self.block, act.block)
        self.weapon_tags += act.weapon_tags
        cost = act.feature.pop("cost", act.kind)
        if act.spells:
            spells.set_numbers(self.block, act.values, name, self.notes)
            spells.grant(act, cost, limits, self.block)
            act.is_settled = True
        if act.weapon and not act.weapon.keys() & {"reach", "range"}:
            act.weapon["reach"] = 5
            act.omits.append("its reach is not stated")
        for feature in act.features:
            is_taken = feature["from"] in taken
            act.omits += [text[0].lower() + text[1:].rstrip(".") for text in bundled.entry(feature["from"]).omitted]
            self.features.append(feature | (title | {"id": free_id(own, taken)} if is_taken else {}))
            self.named.setdefault(_stem(name), [self.features[-1].get("id", feature["from"])])
        if act.weapon and ("damage" in act.weapon or act.steps or act.lasting) and cost == "action" and not limits:
            made = shaping.weapons(act)
            self.weapons += made
            self.named.setdefault(_stem(name), [weapon["id"] for weapon in made])
            title["id"] = free_id(f"{own}-rule", taken)
        elif act.passive:
            price = {} if cost == "trait" else {"cost": cost} | limits
            self.features.append(title | price | shaping.passive(act))
            limits = {} if price else limits
            act.effects = []
        elif cost in ("action", "bonus_action", "legendary") and (act.steps or act.lasting or act.weapon):
            if act.weapon and ("longRange" in act.weapon or "tags" not in act.weapon):
                act.omits.append("rolled as a spell attack, with no long range")
            if cost != "legendary" or act.begun:
                self.features.append(title | {"cost": cost} | limits | shaping.used(act))
                self.named.setdefault(_stem(name), [title["id"]])
                if act.partner:
                    self.block["multiattack"] = [title["id"], act.partner]
                if not limits and "area" in act.feature and cost == "action":
                    act.assumes.append("it is used at will, as the source gives it no recharge")
                title, limits = title | {"id": free_id(f"{own}-rule", taken)}, {}
        elif any(step["type"] != "manual" for step in act.steps):
            act.omits.append("not read")
        if act.effects and limits.keys() == {"uses"}:
            chosen = [one for one in act.effects if "offer" in one or one["trigger"]["type"] == "on_use"] or act.effects
            effects = [one | {"spends": {"uses": 1}} if one in chosen else one for one in act.effects]
            self.features.append(title | {"counters": {"uses": limits.pop("uses")}, "effects": effects})
        elif act.effects:
            keys = {"counters": act.counters, "routines": act.routines, "effects": act.effects}
            self.features.append(title | {key: value for key, value in keys.items() if value})
        if act.begun and limits.keys() - ({"uses"} if act.counts_uses else set()):
            act.omits.append("a limit on its use")

    def _lookup(self, kind: str, said: str) -> Any:
        if kind == "spells":
            return spells.named(said, self.block["edition"])
        known = self._called(said)
        if kind == "action":
            return next((one for one in self.features if one.get("id") in known and "cost" in one), None)
        made = (one for one in known if any(weapon["id"] == one for weapon in self.weapons))
        return next(made, self.awaited.get(_stem(said)))

    def _names(self, said: str) -> list[str]:
        manners = {"any": "id", "weapon": "id", "melee": "reach", "melee weapon": "reach", "ranged": "range"}
        if said in manners:
            return [weapon["id"] for weapon in self.weapons if manners[said] in weapon]
        if cast := pattern("<by_casting>").fullmatch(said):
            known = spells.spell_id(cast["spell"], self.block["edition"])
            if self.block.get("innate", {}).get(known, {"cued": True}).get("cued"):
                return []
            if cast["slot"] and "level" not in self.block["innate"][known]:
                self.notes.append(
                    Note("assumed", f"The spell {cast['spell']}", "it is always cast as in its multiattack")
                )
            level = cast["slot"] and self.block["innate"][known].setdefault("level", int(cast["slot"]))
            return [str(known)] if not level or level == int(cast["slot"]) else []
        if said == "spellcasting":
            castable = map(bundled.entry, (*self.block.get("spells", ()), *self.block.get("innate", ())))
            return [spell.id for spell in castable if spell.cost == "action"]
        return self._called(said)

    def _called(self, said: str) -> list[str]:
        """The ids for a name, or for the last word of just one: a "stinger" is its Tail Stinger."""
        stem = _stem(said)
        ending = [ids for name, ids in self.named.items() if name.endswith(f"-{stem}")]
        return self.named.get(stem) or (ending[0] if len(ending) == 1 else [])

    def _multiattack(self, name: str, sentences: list[Sentence], limits: Json) -> None:
        runs, left = multiattack.read(sentences, self._names)
        if limits or "multiattack" in self.block:
            self._leave(name, "a limit on its use")
            return
        if runs:
            self.block["multiattack"] = [list(run) for run in runs] if len(runs) > 1 else list(runs[0])
        if left:
            self._act(name, "multiattack", left, {}, {"opener": runs[0][0]} if runs else {})


def _outside(name: str, text: str) -> str | None:
    """What a paragraph is about, if its name and its words both show that no fight has a use for it."""
    for entry in table("outside"):
        if pattern(entry["named"]).fullmatch(plain(name)) and re.search(entry["says"], text):
            rest = re.sub(entry.get("despite", "^$"), "", text)
            if not re.search(table("words")["fighting"], rest):
                return str(entry["about"])
    return None
