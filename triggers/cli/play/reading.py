"""From a typed line to a command. It is the command language, less the words that a player can be spared."""

import re

from triggers import Combat, Refusal
from triggers.cli.play.manual import OWN
from triggers.combat.parser import SYNONYMS, parse
from triggers.commands import VERBS, Command
from triggers.content.errors import closest, suggesting
from triggers.content.spell import Entry

SQUARE = re.compile(r"[a-z]{1,3}[0-9]{1,4}", re.IGNORECASE)
SPELL_FIRST = ("cast", "dismiss")

_SHORT = {"y": "yes", "n": "no"}
_SPARED = (
    *SPELL_FIRST,
    "move",
    "attack",
    "sustain",
    "use",
    "grapple",
    "shove",
    "help",
    "stabilize",
    "escape",
    "let-go",
)


def read_command(line: str, combat: Combat) -> Command:
    """The command that a line means, or `Refusal` with the column in that line."""
    typed = line.split()[0]
    word, verbs = typed.casefold(), [*VERBS, *SYNONYMS]
    answers = [answer.casefold() for answer in combat.question.answers] if combat.question else []
    if word in answers or word in _SHORT.values():
        return _parse_with(line, {0: "answer "})
    if word in _SHORT:
        return _parse_with(line, {0: "answer ", 1: _SHORT[word][1:]})
    if word.replace("_", "-") in verbs:
        return _parse_with(line, _missing_keys(line, combat) if word in _SPARED else {})
    if (near := closest(word, [*verbs, *answers, *OWN])) in OWN:
        raise Refusal("syntax", f'There is no command "{typed}".{suggesting(near)}', 1)
    if combat.question:
        return _parse_with(line, {0: "answer "})
    if near is None:
        raise Refusal("syntax", f'There is no command "{typed}". Type "help" for the commands.', 1)
    return parse(line)


def second_square(entry: Entry | None) -> str | None:
    """The key by which a spell or feature takes more squares after `at:`, if it takes any."""
    shape = entry and (entry.area or entry.zone)
    return "through" if shape and shape.shape == "wall" else "also" if shape and shape.count else None


def _missing_keys(line: str, combat: Combat) -> dict[int, str]:
    """The keys left out before the first one given, as in `cast SPELL orc`, by where each belongs."""
    head = re.split(r"[A-Za-z]+\s*:", line, maxsplit=1)[0]
    words = [(found.start(), found[0].casefold()) for found in re.finditer(r"[^\s,]+", head)]
    if len(words) < 2:
        return {}
    verb = words.pop(0)[1]
    if verb == "move":
        return {words[0][0]: "to: "} if SQUARE.fullmatch(words[0][1]) else {}
    keys: dict[int, str] = {}
    for index, (start, word) in enumerate(words):
        if index == 0 and (verb in SPELL_FIRST or (verb == "sustain" and word in combat.library)):
            keys[start] = "spell: "
        elif (index or verb != "use") and (verb, word) != ("shove", "prone") and (key := _key_of(word, combat)):
            if key == "at" and "at: " in keys.values():
                key = second_square(combat.library.get(words[0][1])) or key
            if key == "also" and "also: " in keys.values():
                continue
            keys[start] = "and: " if key == "to" and "to: " in keys.values() and verb != "attack" else f"{key}: "
    return keys


def _key_of(word: str, combat: Combat) -> str | None:
    creatures, weapons = [creature.id for creature in combat.creatures], [w.id for w in combat.active.weapons]
    if word not in (*creatures, *weapons) and SQUARE.fullmatch(word):
        return "at"
    if word.isdecimal():
        return "slot"
    # A slip gets its key too, so that the refusal suggests the right word.
    near = closest(word, [*creatures, *(creature.name for creature in combat.creatures), *weapons])
    return None if near is None else "with" if near in weapons else "to"


def _parse_with(line: str, additions: dict[int, str]) -> Command:
    """Parse a line with text put in at some of its positions, and trace a fault back to what was typed."""
    pieces = [additions.get(index, "") + char for index, char in enumerate(f"{line} ")]
    try:
        return parse("".join(pieces))
    except Refusal as refusal:
        columns = [column for column, piece in enumerate(pieces, 1) for _ in piece]
        column = refusal.column and columns[min(refusal.column, len(columns)) - 1]
        raise Refusal(refusal.code, refusal.message, column) from None
