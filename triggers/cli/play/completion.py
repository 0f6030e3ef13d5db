"""The words that could come next on a line."""

from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path

from triggers import Combat, Combatant, commands
from triggers.cli.play.manual import OWN
from triggers.cli.play.reading import SPELL_FIRST
from triggers.combat.parser import SYNONYMS
from triggers.combat.squares import DIRECTIONS
from triggers.commands import KEYS, VERBS


def next_words(before: str, combat: Combat, you: Combatant) -> Iterable[str]:
    """What may follow `before`, which ends where a word starts."""
    words = before.casefold().split()
    answers = combat.question.answers if combat.question else ()
    if not words:
        return [*(answers or VERBS), *OWN]
    verb = SYNONYMS.get(words[0], words[0])
    if verb in ("save", "load", "log"):
        return _files(before.lstrip()[len(verb) :].lstrip())
    if verb == "help":
        return [*OWN, *VERBS, *combat.library, *combat]
    if verb == "look":
        return [creature.id for creature in combat.creatures]
    if verb not in VERBS:
        return ()
    if "by:" in words[:-1] and (named := words[words.index("by:") + 1]) in combat:
        you = combat[named]
    if words[-1].endswith(":"):
        return _values(verb, words[-1][:-1], combat, you)
    kind = VERBS[verb]
    keys = [f"{KEYS.get(field.name, field.name)}:" for field in fields(kind) if field.name not in (kind.bare, "by")]
    keys = [key for key in keys if key not in words and (key not in ("through:", "also:") or "at:" in words)]
    if "by:" in words and len(words) == 3:
        return [*_bare(verb, combat), *keys]
    if any(word.endswith(":") for word in words):
        return keys
    if len(words) == 1 and verb in SPELL_FIRST:
        return [*_values(verb, "spell", combat, you), "spell:"]
    spared = _values(verb, "to", combat, you) if verb in ("attack", "cast") else ()
    keys = [key for key in keys if key != "spell:" or verb not in SPELL_FIRST]
    return [*spared, *keys, *((*_bare(verb, combat), "by:") if len(words) == 1 else ())]


def _bare(verb: str, combat: Combat) -> Iterable[str]:
    match verb:
        case "move":
            return DIRECTIONS
        case "attack":
            return "off-hand", "opportunity"
        case "shove":
            return ("prone",)
        case "answer" if combat.question:
            return combat.question.answers
        case "use":
            return [command.source for command in combat.options() if isinstance(command, commands.Use)]
    return ()


def _values(verb: str, key: str, combat: Combat, you: Combatant) -> Iterable[str]:
    match key:
        case "by" | "and" | "to" if key == "by" or verb not in ("move", "provoke"):
            return [creature.id for creature in combat.creatures]
        case "with":
            return [weapon.id for weapon in you.weapons]
        case "spell" if verb == "cast":
            return you.profile.spells
        case "spell":
            return [casting.source for casting in combat.castings() if casting.owner == you.id]
        case "slot":
            return [str(level) for level, count in you.slots.items() if count]
    return ()


def _files(folder: str) -> list[str]:
    try:
        return sorted(path.name + "/" * path.is_dir() for path in Path(folder).expanduser().iterdir())
    except (OSError, RuntimeError):
        return []
