"""What `help` says."""

from dataclasses import MISSING, fields

from triggers import Library, Refusal, describe
from triggers.combat.parser import SYNONYMS
from triggers.commands import KEYS, VERBS, Command
from triggers.content import bundled
from triggers.content.errors import did_you_mean

OWN = {
    "look": ("[CREATURE|SQUARE]", "show the map again, a creature's sheet, or another part of the map"),
    "why": ("", "explain your last command: each cause, and each silent trigger"),
    "undo": ("", "go back to before your last command or answer"),
    "save": ("[FILE]", "save the fight"),
    "load": ("[FILE]", "resume a save, or start an encounter"),
    "log": ("[FILE]", "write the events, for `triggers replay`"),
    "help": ("[WORD]", "this list, or more on a command, spell or feature"),
    "quit": ("", "leave without saving; so do Ctrl-C and Ctrl-D"),
}
"""The commands of `play` itself: what each takes, and what it does."""

_FIGHTING = """\
move to: E3 F3                      walk through squares; or move north, move se
attack to: orc with: sword          "to:" and "with:" may be left out
attack off-hand with: dagger        after an attack, for the bonus action
cast spell: SPELL to: orc slot: 2   or at: F4, for a square
cast spell: SPELL at: F4 through: F8    a wall; or also: H2 K7, for more areas
sustain                             pay for a spell that is due
use FEATURE    dismiss spell: SPELL
grapple to: orc    shove to: orc    shove prone to: orc    escape    let-go
help to: orc    stabilize to: tam
disengage    dash    dodge    stand    end-turn (or end)
policy always for: SPELL            or never, ask, ask-if-useful
yes    no    OPTION                 answer a question
Keys that are plain may be left out: move E3, attack orc dagger, cast SPELL orc"""


def overview() -> str:
    """Every command, briefly."""
    own = "\n".join(f"{name:<6}{does}" for name, (_, does) in OWN.items())
    referee = " ".join(verb for verb, kind in VERBS.items() if kind.is_referees)
    return f"{_FIGHTING}\n\n{own}\n\nAs the referee: {referee}\nTab completes words, and Up brings back earlier lines."


def topic(word: str, library: Library) -> str:
    """More on one command, spell or feature, or `Refusal`."""
    word = word.casefold().replace(" ", "-")
    if word in OWN:
        takes, does = OWN[word]
        also = f"\n\n{_usage(VERBS[word])}\n{VERBS[word].__doc__}" if word in VERBS else ""
        return f"{word} {takes}".strip() + f"\n{does[0].upper()}{does[1:]}.{also}"
    if kind := VERBS.get(SYNONYMS.get(word, word)):
        return f"{_usage(kind)}\n{kind.__doc__}"
    if entry := library._find(word):
        return describe(entry)
    hint = did_you_mean(word, [*OWN, *VERBS, *library, *bundled.paths()])
    raise Refusal("unknown_topic", f'There is no command, spell or feature "{word}".{hint}')


def _usage(kind: type[Command]) -> str:
    words = [kind.verb]
    for field in sorted(fields(kind), key=lambda field: (field.name != "by", field.name != kind.bare)):
        text = f"{KEYS.get(field.name, field.name)}: ..."
        if field.name in (kind.bare, "creature"):
            text = {"kind": "off-hand|opportunity", "creature": "JSON", "way": "prone"}.get(
                field.name, field.name.upper()
            )
        words.append(text if field.default is MISSING else f"[{text}]")
    return " ".join(words)
