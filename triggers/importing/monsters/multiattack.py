"""Reading what one action pays for, as lists of weapons, features and spells."""

import re
from collections.abc import Callable
from itertools import combinations_with_replacement, islice, product

from triggers.importing.monsters.act import Misfit, require
from triggers.importing.monsters.phrases import COUNTS, Sentence, pattern, table

Run = tuple[str, ...]
Names = Callable[[str], list[str]]
"""Gives the ids that a name such as "claws" or "melee" stands for, and none if it is not known."""

_MOST = 100


def read(sentences: list[Sentence], names: Names) -> tuple[list[Run], list[Sentence]]:
    """The lists, and the sentences that were not understood."""
    runs: list[Run] = []
    left = []
    for sentence in sentences:
        for phrase in table("multiattack")["sentences"]:
            if found := pattern(phrase["says"]).fullmatch(sentence.plain):
                try:
                    runs = _MEANINGS[phrase["means"]](runs, found.groupdict(), names)
                    break
                except Misfit:
                    continue
        else:
            left.append(sentence)
    return list({tuple(sorted(run)): run for run in runs}.values()), left


def _options(said: str, names: Names) -> list[str]:
    """The ids for "bite claw or tail", which has lost its commas."""
    require(len(said) < 120)
    for end in reversed([found.start() for found in re.finditer(r" |$", said)]):
        if first := names(said[:end]):
            rest = re.sub(table("multiattack")["or"], "", said[end:], count=1)
            require(not rest or " or " in said[end:])
            return list(dict.fromkeys([*first, *(_options(rest, names) if rest else ())]))
    raise Misfit


def _picks(options: list[str], count: int) -> list[Run]:
    require(0 < count <= 20)
    picks = list(islice(combinations_with_replacement(options, count), _MOST + 1))
    require(len(picks) <= _MOST)
    return picks


def _count(said: str | None) -> int:
    return int(said) if said and said.isdigit() else COUNTS.get(said or "one", 0)


def _together(first: list[Run], second: list[Run]) -> list[Run]:
    require(len(first) * len(second) <= _MOST)
    return [a + b for a, b in product(first, second)]


def _items(said: str, names: Names) -> list[Run]:
    """Read "two claw attacks and one bite attack, or ..." from the left, trying the longest item first."""
    require(len(said) < 300)
    ends = [found.start() for found in re.finditer(r" |$", said)]
    for end, item in product(reversed(ends), table("multiattack")["items"]):
        if not (found := pattern(item).fullmatch(said, 0, end)):
            continue
        parts = found.groupdict()
        try:
            runs = _item(parts, names)
        except Misfit:
            continue
        rest = said[end + 1 :]
        if not rest:
            return runs
        if other := pattern("or( @| it)?( can)?( makes?)?").match(rest):
            return runs + _items(rest[other.end() + 1 :], names)
        return _together(runs, _items(rest.removeprefix("and "), names))
    raise Misfit


def _item(parts: dict[str, str | None], names: Names) -> list[Run]:
    count = _count(parts.get("count") or parts.get("times"))
    if listed := parts.get("items"):
        runs = _items(listed, names)
        require(all(len(run) == count for run in runs))
        return runs
    said = parts.get("names") or parts.get("manner") or "any"
    options = _options(said.replace(" and ", " or ") if parts.get("mixed") else said, names)
    if limited := parts.get("names2"):
        once = _options(limited, names)
        return [run for run in _picks(options, count) if sum(one in once for one in run) <= 1]
    if parts.get("manner") and parts.get("names"):
        options = [one for one in options if one in names(parts["manner"] or "")]
    require(options)
    return [run for run in _picks(options, count) if not parts.get("different") or len(set(run)) == count]


def _adds(runs: list[Run], said: dict[str, str], names: Names) -> list[Run]:
    return _together(runs or [()], _items(said["items"], names))


def _or(runs: list[Run], said: dict[str, str], names: Names) -> list[Run]:
    return runs + _items(said["items"], names)


def _replaces(runs: list[Run], said: dict[str, str], names: Names) -> list[Run]:
    """One thing takes the place of some attacks, or for "any", of each."""
    require(runs)
    new, old = _options(said["names"], names), _options(said.get("names2") or "any", names)
    is_any = said.get("count") == "any"
    count = 1 if is_any else _count(said.get("count"))
    found = latest = runs
    for _ in range(max(map(len, runs)) if is_any else 1):
        shorter = (_without(run, name, count) for run in latest for name in old if run.count(name) >= count)
        latest = list({tuple(sorted((*run, one))): (*run, one) for run in shorter for one in new}.values())
        found = found + latest
    require(len(runs) < len(found) <= _MOST)
    return found


def _without(run: Run, name: str, count: int) -> Run:
    return (*(one for one in run if one != name), *[name] * (run.count(name) - count))


_MEANINGS = {"adds": _adds, "or": _or, "replaces": _replaces}
