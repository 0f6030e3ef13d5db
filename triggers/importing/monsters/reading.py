"""Reading a paragraph clause by clause, so that what was not understood is known exactly."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from triggers.content.words import ABILITIES, CREATURE_TYPES, DAMAGE_TYPES, STATUSES
from triggers.importing.common import Json
from triggers.importing.monsters.act import Act, Misfit
from triggers.importing.monsters.phrases import COUNTS, Sentence, filled, joined, pattern, table

Lookup = Callable[[str, str], Any]
"""Gives what a name stands for in this stat block, by its kind (`weapon`, `action` or `spells`), or `None`."""

_USED = ("action", "bonus_action", "legendary")
_LISTS = {"conditions": STATUSES, "types": CREATURE_TYPES, "kinds": DAMAGE_TYPES, "abilities": ABILITIES}


def read(act: Act, sentences: list[Sentence], lookup: Lookup) -> tuple[Act, list[Sentence]]:
    """What a paragraph does, and the sentences that were not understood.

    A sentence counts only if all of it is read, but for the clauses that a phrase marks as standing alone. What
    follows a sentence that failed may hang on it, and is left too, up to the next heading such as "Success:".
    A phrase that `skips` takes the rest of its sentence, and the next ones as long as they fit that pattern.
    """
    if _is_description(act, sentences) and not _advance(act.copy(), joined(sentences), 0, lookup):
        act.assumes.append("its first sentence is only description")
        sentences = sentences[1:]
    text = joined(sentences)
    starts = [0, *accumulate(len(sentence.plain) + 1 for sentence in sentences)]
    left: list[Sentence] = []
    at, sound = 0, (0, act.copy())
    while at < len(text):
        found = _advance(act, text, at, lookup)
        if found and "skips" in found[0]:
            after = bisect_left(starts, found[1])
            while after < len(sentences) and re.search(found[0]["skips"], sentences[after].plain):
                after += 1
            found = found[0], starts[after]
        if found and (found[1] not in starts or act.is_complete):
            phrase, at = found
            if at in starts:
                act.end_sentence()
            if at in starts or ("alone" in phrase and re.compile(phrase["alone"]).match(text, at - 1)):
                sound = (at, act.copy() if at < len(text) else act)
            continue
        first = max(index for index, start in enumerate(starts) if start <= sound[0])
        act = sound[1]
        headings = (n for n, start in enumerate(starts) if start > at and pattern("<heading>").match(text, start))
        resume = next(headings, len(sentences)) if act.save else len(sentences)
        left += sentences[first:resume]
        act.break_off(" ".join(sentence.source for sentence in sentences[first:resume]))
        at = starts[resume]
        sound = (at, act.copy())
    return act, left


def _is_description(act: Act, sentences: list[Sentence]) -> bool:
    """Whether an action opens with a sentence that has no word of the rules, before one that says whom it catches."""
    return (
        act.kind in _USED
        and len(sentences) > 1
        and sentences[0].plain.startswith("@")
        and bool(pattern("<flavor>").fullmatch(sentences[0].plain))
        and bool(pattern("<aimed>").match(sentences[1].plain))
    )


def _advance(act: Act, text: str, at: int, lookup: Lookup) -> tuple[Json, int] | None:
    """Carry out the first phrase that fits here, and give it with the place where the next clause starts."""
    for phrase in _candidates(act):
        if (found := pattern(phrase["says"]).match(text, at)) and found.end() > at and act.allows(phrase):
            try:
                values = {name: _value(name, said, lookup) for name, said in found.groupdict().items()}
                act.apply(filled(phrase, act.values | values), values)
            except Misfit:
                continue
            return phrase, found.end() + 1
    return None


def _candidates(act: Act) -> Iterator[Json]:
    """Riders say what befalls a target, and so wait for an opening that says who that is."""
    if act.allows({"needs": ["aim"]}):
        yield from table("riders")
    else:
        yield from (phrase for phrase in table("features") if act.kind in phrase.get("as", ["trait"]))
        yield from (phrase for phrase in table("openings") if act.kind in phrase.get("as", _USED))
    yield from table("anywhere")


def _value(name: str, said: str | None, lookup: Lookup) -> Any:
    """What was said, as the value that a file holds."""
    name = name.rstrip("0123456789")
    if said is None or name == "dice":
        return said
    if name in _LISTS:
        return [word for word in re.findall(r"[a-z]+", said) if word in _LISTS[name]]
    if name in ("weapon", "spells", "action"):
        if (known := lookup(name, said)) is None:
            raise Misfit
        return known
    meanings = table("meanings").get(name, {})
    if said in meanings:
        return meanings[said]
    return int(said) if re.fullmatch(r"[+-]?\d+", said) else COUNTS.get(said, said)
