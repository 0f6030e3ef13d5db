"""One Aralia spell as one of ours, with an account of what is left."""

import json
from typing import Any, Literal, NamedTuple

from triggers.content.loader import Loader
from triggers.importing.aralia import header
from triggers.importing.aralia.aim import aim
from triggers.importing.aralia.coverage import check_agreement, unaccounted
from triggers.importing.aralia.draft import Draft, Prose
from triggers.importing.aralia.effects import convert_effects
from triggers.importing.aralia.fields import Fields
from triggers.importing.aralia.filler import without_filler
from triggers.importing.aralia.kinds import limit_targets
from triggers.importing.common import Json, Note, slug
from triggers.importing.files import NotConvertible
from triggers.importing.tree import nodes
from triggers.wording import listing

_CREDIT = "Converted from Aralia (github.com/Gambitnl/Aralia, MIT)"
_CATALOG = (
    "$schema", "accessGrants", "aiContext", "aliases", "classes", "components", "engineHook", "legacy", "rarity",
    "ritual", "source", "subClasses", "subClassesVerification", "tags",
)  # fmt: skip
"""Keys about who may learn a spell, or about Aralia itself. A fight has no use for them."""
_OUTSIDE = (
    r"^(a |any )?flammable objects? [\w ']+ (starts? burning|ignites?)( if it isn't being worn or carried)? ?\.$"
    r"|^the (fire|spell|flame) ignites (any )?flammable objects [\w ']+\.$"
    r"|^(?!.*(damage|save|creature))[\w ',]+ (can be heard up to|audible (out to|within)) \d+ feet( away)?\.$"
)
_TEXT = 20_000
_EFFECTS = 100


class Conversion(NamedTuple):
    """A valid spell, and how much of its source it carries out."""

    spell: Json
    notes: list[Note]

    @property
    def status(self) -> Literal["full", "partly", "manual"]:
        """`manual` if no step acts on the fight, and `full` only if there is nothing to note."""
        steps = (node for effect in self.spell["effects"] for node in effect["do"])
        if all(step["type"] in ("manual", "choose") and not _acts(step) for step in steps):
            return "partly" if self.spell.get("zone", {}).get("difficult") else "manual"
        return "partly" if self.notes else "full"


def _acts(step: Json) -> bool:
    return any("do" in node for node in nodes(step))


def is_aralia(data: Any) -> bool:
    """Whether JSON is a spell in any of Aralia's shapes, and not one of ours."""
    if not isinstance(data, dict) or not (data.keys() & {"id", "name"} and data.keys() & {"level", "castingTime"}):
        return False
    return not any("do" in node for node in nodes(data.get("effects")))


def convert(data: Json) -> Conversion:
    """Convert a spell, or raise `NotConvertible`."""
    draft = _start(data)
    if len(draft.effects) > _EFFECTS:
        raise NotConvertible(f"It has over {_EFFECTS} effects.")
    aim(draft)
    limit_targets(draft)
    draft.spell["effects"] = convert_effects(draft)
    check_agreement(draft)
    for warning in Loader().read(draft.spell)[0].document.diagnostics:
        if warning.severity == "warning" and warning.code not in ("only-prose", "never-offered"):
            draft.leave("effects", warning.message)
    conversion = _finish(draft)
    if fault := _fault(conversion.spell):
        # The fields contradict each other, or hold a number that we cannot. The prose still serves.
        draft = _start(data)
        draft.spell["effects"] = []
        draft.leave("effects", f"They would not make a valid spell: {fault}")
        conversion = _finish(draft)
    if fault := _fault(conversion.spell):
        raise NotConvertible(f"It would not make a valid spell: {fault}")
    return conversion


def _start(data: Json) -> Draft:
    source = Fields(without_filler(data))
    draft = Draft(source)
    given, name, level = source.text("id"), source.text("name"), source.number("level")
    if level is None or not 0 <= level <= 9:
        raise NotConvertible('It needs a "level" from 0 to 9.')
    if len(draft.prose) > _TEXT:
        raise NotConvertible(f'Its "description" is over {_TEXT:,} characters.')
    if not slug(given or name):
        raise NotConvertible('It needs an "id" or a "name" with letters or digits.')
    source.take(*_CATALOG)
    spell = draft.spell
    spell |= {"id": slug(given or name), "name": name or given, "credit": _CREDIT}
    if draft.prose:
        spell["description"] = str(draft.prose)
    if school := slug(source.text("school")):
        spell["tags"] = [school]
    spell |= {"level": level, "castingTime": header.casting_time(draft)}
    spell |= {"range": header.spell_range(draft), "duration": header.duration(draft)}
    if moments := header.cast_on(draft):
        spell["castOn"] = moments
    return draft


def _finish(draft: Draft) -> Conversion:
    """Hand the referee all that is left: sentences as a `manual` step, and every note in `omitted`."""
    spell, effects = draft.spell, draft.spell.pop("effects")
    told = {node["text"] for node in nodes(effects) if node.get("type") == "manual"}
    draft.spell = {**spell, "effects": effects}
    sentences = list(unaccounted(draft))
    if outside := _outside(draft, sentences):
        spell["outOfScope"] = outside
    if not effects and "zone" not in spell:
        sentences = [("description", draft.prose), *(s for s in sentences if s[0] != "description")]
    for field, sentence in sentences:
        draft.leave(field, sentence or "There is no description, and there are no effects.")
    unread = list(draft.source.left())
    for field, value in unread:
        draft.leave(field, json.dumps(value, ensure_ascii=False))
    texts = [" ".join(text for _, text in sentences if not any(text in said for said in told))]
    if unread:
        texts.append(f'Not carried out (see "omitted"): {listing(field for field, _ in unread)}.')
    manual = [{"type": "manual", "text": text[:_TEXT]} for text in texts if text]
    if effects and effects[0]["trigger"]["type"] == "immediate" and "when" not in effects[0]:
        effects[0]["do"][:0] = manual
    elif manual or not effects:
        manual = manual or [{"type": "manual", "text": f"{spell['name']} is cast."}]
        effects.insert(0, {"trigger": {"type": "immediate"}, "do": manual})
    notes = sorted(dict.fromkeys(draft.notes), key=lambda note: note.kind)
    if notes:
        spell["omitted"] = [f"{'Assumed for ' * (n.kind == 'assumed')}{n.field}: {n.text}"[:_TEXT] for n in notes]
    return Conversion({**spell, "effects": effects}, notes)


def _outside(draft: Draft, sentences: list[tuple[str, Prose]]) -> list[str]:
    """Take out the sentences that are only about noise or about setting objects on fire, and their fields."""
    found = [sentence for _, sentence in sentences if sentence.says(_OUTSIDE)]
    sentences[:] = [pair for pair in sentences if pair[1] not in found]
    for effect in draft.effects:
        if any(sentence.says("heard|audible") for sentence in found):
            effect.take("soundEmission")
        for made in effect.children("createdObjects") if any(sentence.says("flammable") for sentence in found) else ():
            made.take(*made.data if made.peek("objectType") == "fire_state_change" else ())
    return [*dict.fromkeys(map(str, found))]


def _fault(spell: Json) -> str | None:
    errors = Loader().read(spell)[0].document.errors
    return errors[0].message if errors else None
