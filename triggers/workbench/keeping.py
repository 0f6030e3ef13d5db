"""A played fight as a scenario, and the pack's scenarios as tests."""

import posixpath
from collections.abc import Iterator

from triggers import Combat, Result, events, run_scenario
from triggers.workbench.encounters import Sources, Unresolved, resolve
from triggers.workbench.errors import Fault, Json
from triggers.workbench.sources import Source, library_of, source
from triggers.workbench.table import Record, Table


def scenario(record: Record, name: str, path: str) -> Json:
    """A scenario, to stand at `path`, that expects of each step what it changed."""
    table = Table(record.model_copy(update={"by_hand": False}))
    before, steps = _facts(table.combat), []
    for result in table.replay():
        step, after = table.steps[-1], _facts(table.combat)
        expect = _outcome(result) | {key: value for key, value in after.items() if before.get(key) != value}
        steps.append(_without_blanks({"do": step.do, "rolls": step.rolls, "expect": expect}))
        before = after
    if not steps:
        raise Fault("Nothing has been played yet.")
    played = {"rolls": table.steps[0].rolls, "steps": steps}
    whole = _without_blanks({"name": name} | _without(record.setup, "name", "description") | played)
    files = [one for one in (source(*file) for file in record.content.items()) if one.entries]
    for needed in _mentioned(repr(whole), files), files:
        if (outcome := run_scenario(whole, content=library_of(needed))).passed:
            return naming(whole, needed, path)
    raise Fault(f"The fight does not play the same as a scenario. {outcome.report}")


def encounter(setup: Json, name: str, path: str, sources: Sources) -> Json:
    """A setup as an encounter that stands at `path`."""
    files = [one for one in sources.values() if one.entries]
    return naming({"name": name} | _without(setup, "name"), _mentioned(repr(setup), files), path)


def naming(whole: Json, files: list[Source], path: str) -> Json:
    """An encounter with some files at the head of its `content`."""
    names = [posixpath.relpath(f"/{one.path}", f"/{posixpath.dirname(path)}") for one in files]
    head = {"name": whole["name"], "content": [*names, *whole.get("content", ())]}
    return _without_blanks(head) | _without(whole, "content")


def _mentioned(text: str, files: list[Source]) -> list[Source]:
    """The files whose ids are in a text, or in another such file, and those that every creature has."""
    found = [one for one in files if any(e.id in text or getattr(e, "universal", False) for e in one.entries)]
    rest = [one for one in files if one not in found]
    return found and [*found, *_mentioned("".join(one.text for one in found), rest)]


def _facts(combat: Combat) -> Json:
    facts: Json = {"turn": combat.active.id, "asks": combat.question.who if combat.question else None}
    for creature in combat.creatures:
        spells = (casting.source for casting in combat.castings(creature.id) if casting.entry.kind == "spell")
        facts |= {
            f"{creature.id}.hp": creature.hp,
            f"{creature.id}.tempHp": creature.temp_hp,
            f"{creature.id}.at": str(creature.at),
            f"{creature.id}.conditions": sorted(creature.conditions),
            f"{creature.id}.effects": sorted(spells),
        }
    return facts


def _outcome(result: Result) -> Json:
    fired = {event.source for event in result.events if isinstance(event, events.TriggerFired)}
    return _without_blanks({"refused": result.refused, "stopped": result.stopped, "fired": sorted(fired)})


def _without(mapping: Json, *keys: str) -> Json:
    return {key: value for key, value in mapping.items() if key not in keys}


def _without_blanks(mapping: Json) -> Json:
    return {key: value for key, value in mapping.items() if value}


def tests(sources: Sources) -> Iterator[Json]:
    """How each scenario of the pack goes. A file that is not JSON might be one, so it fails."""
    for one in sources.values():
        if not one.is_json:
            yield _verdict(one, "", one.path, [f"It is not JSON: {one.error}"])
        for pointer, member in one.members.items():
            if one.kind_of(member) == "encounter" and "steps" in member:
                yield _test(one, pointer, member, sources)
            elif one.kind_of(member) == "encounter":
                yield from _misspelt(one, pointer, member)


def _test(one: Source, pointer: str, member: Json, sources: Sources) -> Json:
    name = str(member.get("name", one.path))
    try:
        whole, content = resolve(member, one.path, sources)
    except Unresolved as fault:
        return _verdict(one, pointer, name, [str(fault)])
    outcome = run_scenario(whole, content=library_of(content))
    if failed := next((step for step in outcome.steps if step.faults), None):
        return _verdict(one, pointer, name, list(failed.faults)) | {"step": failed.number, "command": failed.command}
    return _verdict(one, pointer, name, [outcome.error.replace("<inline>:1:1: ", "")] if outcome.error else [])


def _misspelt(one: Source, pointer: str, member: Json) -> Iterator[Json]:
    """An encounter with no steps is no test, but one that has them under another key must not be passed over."""
    for key, value in member.items():
        if isinstance(value, list) and any(isinstance(item, dict) and "do" in item for item in value):
            yield _verdict(one, pointer, one.path, [f'Its steps stand under "{key}", not "steps".'])


def _verdict(one: Source, pointer: str, name: str, faults: list[str]) -> Json:
    return {"path": one.path, "pointer": pointer, "name": name, "faults": faults, "step": None}
