"""The command language. A syntax error points at its column, and says how to put it right."""

import json
import re
from dataclasses import MISSING, fields
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn, get_args

from triggers import commands
from triggers.combat.squares import DIRECTIONS, square
from triggers.commands import KEYS, VERBS, Command
from triggers.content.errors import did_you_mean
from triggers.engine import Refusal
from triggers.wording import folded, listing
from triggers.world import Policy

MAX_LENGTH = 20_000
SYNONYMS = {"withdraw": "disengage", "retreat": "disengage", "end": "end-turn"}

_TOKEN = re.compile(r'(?P<key>[A-Za-z]++)\s*+:|(?P<quoted>"(?:[^"\\]|\\.)*+")|[^\s,]+')
_KINDS = {"off-hand": "off_hand", "offhand": "off_hand", "opportunity": "opportunity"}
_OLD_KINDS = {"bonus": "off-hand", "reaction": "opportunity"}
_COMPASS = {name: name for name in DIRECTIONS} | {
    "n": "north", "ne": "northeast", "e": "east", "se": "southeast",
    "s": "south", "sw": "southwest", "w": "west", "nw": "northwest",
}  # fmt: skip
_NUMBERS = ("slot", "feet", "amount", "dc", "left", "dice", "casting", "initiative")
_SWITCHES = ("reaction", "disengaging", "action", "bonus_action")
_SEVERAL = (commands.Cast, commands.Use, commands.Call, commands.Rest)
_POLICIES = {word.replace("_", joint): word for word in (*get_args(Policy), "default") for joint in "-_"}
_BARE = {
    "kind": _KINDS, "direction": _COMPASS, "way": {"prone": "prone"}, "policy": _POLICIES,
    "length": {"short": "short", "long": "long"},
}  # fmt: skip
_NEEDED = {"option": "an answer", "source": "something to use", "policy": "a policy", "length": "a length"}
_EXAMPLES = {
    "move": "move to: E3 F3, or move north",
    "cast": "cast spell: SPELL to: CREATURE",
    "use": "use FEATURE",
    "answer": "answer yes",
    "policy": "policy ask-if-useful for: SPELL",
    "rest": "rest short, or rest long",
    "call": "call to: CREATURE save: dexterity dc: 13",
}


class _Token(NamedTuple):
    text: str
    column: int
    is_key: bool


def _fail(message: str, column: int) -> NoReturn:
    raise Refusal("syntax", message, column)


def parse(text: str) -> Command:
    """The command that a line says, or `Refusal` with the code `syntax`."""
    if len(text) > MAX_LENGTH:
        _fail(f"A command can be at most {MAX_LENGTH:,} characters long.", 1)
    if join := re.match(r"\s*join\b", text, re.IGNORECASE):
        return _join(text, join.end())
    return _parse(text)


@lru_cache(maxsize=4096)
def _parse(text: str) -> Command:
    tokens = _tokens(text)
    if not tokens:
        _fail(f"Say a command, such as {listing(('move', 'attack', 'cast', 'end-turn'), 'or')}.", 1)
    verb, *rest = tokens
    word = verb.text.replace("_", "-")
    if word == "end" and rest and rest[0].text in ("turn", "fight", "casting"):
        word = f"end-{rest.pop(0).text}"
    elif word == "let" and rest and rest[0].text == "go":
        word = f"let-{rest.pop(0).text}"
    kind = VERBS.get(SYNONYMS.get(word, word))
    if kind is None or verb.is_key or kind is commands.Join:
        _fail(f'There is no command "{verb.text}".{did_you_mean(word, [*VERBS, *SYNONYMS])}', verb.column)
    return _Parser(kind, rest, len(text.rstrip()) + 1).command()


def _tokens(text: str) -> list[_Token]:
    tokens: list[_Token] = []
    position = 0
    while match := _TOKEN.search(text, position):
        word, is_key = match["key"] or match[0], bool(match["key"])
        # After a key comes a value, and a host's word such as acme:shock is one value.
        glued = re.compile(r"[\w-]+:[\w-]+").match(text, match.start())
        if glued and tokens and tokens[-1].is_key:
            match, word, is_key = glued, glued[0], False
        elif match["quoted"]:
            try:
                word = json.loads(word)
            except ValueError:
                word = word[1:-1]
        tokens.append(_Token(folded(word), match.start() + 1, is_key))
        position = match.end()
    return tokens


def _join(text: str, start: int) -> Command:
    try:
        creature = json.loads(text[start:])
    except (ValueError, RecursionError):
        creature = None
    if not isinstance(creature, dict):
        _fail('"join" takes a creature as JSON, as an encounter file has it.', start + 2)
    return commands.Join(creature)


class _Parser:
    def __init__(self, kind: type[Command], tokens: list[_Token], end: int) -> None:
        self.kind, self.tokens, self.end = kind, tokens, end
        self.values: dict[str, Any] = {}
        self.keys = {KEYS.get(f.name, f.name): f.name for f in fields(kind) if f.name != kind.bare}
        if kind is commands.Use:
            self.keys |= {"spell": "source", "feature": "source"}
        self.misplaced: _Token | None = None
        self.has_pairs = False

    def command(self) -> Command:
        while self.tokens:
            token = self.tokens.pop(0)
            if token.is_key:
                self._pair(token)
            else:
                self._bare(token)
        required = (f.name for f in fields(self.kind) if f.default is MISSING)
        if missing := next((name for name in required if name not in self.values), None):
            self._needs(_NEEDED.get(missing, f'"{missing}:"'))
        command = self.kind(**self.values)
        if self.misplaced:
            rule = (
                '"by:" comes directly after the verb'
                if self.misplaced.is_key
                else f'"{self.misplaced.text}" comes directly after the verb and "by:"'
            )
            _fail(f"{rule}. Write: {command}", self.misplaced.column)
        if isinstance(command, commands.Move) and bool(command.to) == bool(command.direction):
            self._needs("either squares or a direction")
        if isinstance(command, commands.Condition) and not (command.add or command.remove):
            self._needs('"add:" or "remove:"')
        return command

    def _needs(self, what: str) -> NoReturn:
        example = f", as in: {_EXAMPLES[self.kind.verb]}" if self.kind.verb in _EXAMPLES else "."
        _fail(f'"{self.kind.verb}" needs {what}{example}', self.end)

    def _pair(self, key: _Token) -> None:
        several = self.kind in _SEVERAL
        name = "to" if key.text == "and" and several and "to" in self.values else self.keys.get(key.text)
        if name is None:
            known = [f"{word}:" for word in self.keys]
            hint = did_you_mean(f"{key.text}:", known) or f" It takes {listing(known)}"
            _fail(f'"{self.kind.verb}" takes no "{key.text}:".{hint}', key.column)
        if name in self.values and key.text != "and":
            _fail(
                f'"{key.text}:" is given twice.'
                + (' Name more targets with "and:".' if several and name == "to" else ""),
                key.column,
            )
        if not self.tokens or self.tokens[0].is_key:
            _fail(f'"{key.text}:" needs a value.', self.tokens[0].column if self.tokens else self.end)
        if name == "by" and self.values:
            self.misplaced = self.misplaced or key
        self.has_pairs = self.has_pairs or name != "by"
        if name == "also" or (name == "to" and self.kind is commands.Move):
            waypoints = []
            while self.tokens and not self.tokens[0].is_key:
                waypoints.append(_square(self.tokens.pop(0)))
            self.values[name] = tuple(waypoints)
        elif name == "to" and several:
            self.values[name] = (*self.values.get(name, ()), self.tokens.pop(0).text)
        else:
            self.values[name] = self._value(name, self.tokens.pop(0))

    def _value(self, name: str, token: _Token) -> Any:
        if name in ("at", "through") or (name == "to" and self.kind is commands.Provoke):
            return _square(token)
        if name in _NUMBERS:
            if not re.fullmatch(r"-?[0-9]{1,9}" if name == "initiative" else r"[0-9]{1,9}", token.text):
                _fail(f'"{name}:" needs a whole number, not "{token.text}".', token.column)
            return int(token.text)
        if name in _SWITCHES:
            if token.text not in ("yes", "no"):
                _fail(f'"{KEYS.get(name, name)}:" needs yes or no, not "{token.text}".', token.column)
            return token.text == "yes"
        return token.text

    def _bare(self, token: _Token) -> None:
        name, word = self.kind.bare, token.text
        if name == "kind" and word in _OLD_KINDS:
            meaning = '"off-hand" is the bonus-action attack, and "opportunity" the reaction attack'
            _fail(f'"{word}" is not a kind of attack. Write "{_OLD_KINDS[word]}": {meaning}.', token.column)
        if word in self.keys:
            _fail(f'"{word}" needs a colon: "{word}:".', token.column)
        choices = _BARE.get(name or "")
        if name == "direction":
            word = word.replace("-", "").replace("_", "")
        if name is None or name in self.values or (choices and word not in choices):
            is_slip = choices and name not in self.values and word.replace("-", "").isalpha()
            hint = did_you_mean(word, choices or ()) if is_slip else ""
            free = [key for key, field in self.keys.items() if field not in self.values and key != "by"]
            hint = hint or (f' A value follows its key, as in "{free[0]}: {token.text}".' if free else "")
            _fail(f'"{token.text}" means nothing here.{hint}', token.column)
        if name == "kind" and self.has_pairs:
            self.misplaced = self.misplaced or token
        self.values[name] = choices[word] if choices else word


def _square(token: _Token) -> str:
    try:
        return square(token.text)
    except Refusal as refusal:
        _fail(refusal.message, token.column)
