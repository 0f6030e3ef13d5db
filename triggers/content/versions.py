"""Filling in what a creature only names: its stat block, and its own versions of features that have parameters."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from triggers.content import bundled, parameters
from triggers.content.checks import check_entry
from triggers.content.creatures import FeatureVersion, StatBlock, Stats
from triggers.content.diagnostics import ContentError, Pointer, Problem
from triggers.content.document import Document
from triggers.content.errors import closest
from triggers.content.library import Library
from triggers.content.shape import conform
from triggers.content.spell import Entry, Feature
from triggers.content.steps.casting import Start
from triggers.content.steps.creatures import OfStatBlocks
from triggers.content.vocabulary import Vocabulary
from triggers.wording import listing

S = TypeVar("S", bound=Stats)
_INHERITED = Stats.model_fields.keys() - {"id", "name", "base"}
_VERSIONS = 500
"""How many versions of one feature are remembered."""


def with_parameters(
    feature: Feature,
    values: Mapping[str, Any],
    *,
    id: str | None = None,
    name: str | None = None,
    vocabulary: Vocabulary | None = None,
) -> Feature:
    """A feature with other values for its parameters, for a `Profile`'s `own_features`. Raises `ContentError`."""
    made, problems = _version_of(feature, values, vocabulary, id=id, name=name)
    document = Document(f"<parameters of {feature.id}>")
    document.report_all(problems)
    if document.errors or made is None:
        raise ContentError(document.errors)
    return made


def _version_of(
    base: Feature, values: Mapping[str, Any], vocabulary: Vocabulary | None = None, **keys: str | None
) -> tuple[Feature | None, list[Problem]]:
    """A feature with other values for its parameters and some top `keys`. Problems are placed by parameter."""
    key = repr((values, keys, vocabulary and vars(vocabulary)))
    if len(base.versions) > _VERSIONS:
        base.versions.clear()
    made, problems = base.versions[key] = base.versions.get(key) or _checked_version(base, values, vocabulary, keys)
    return made, [*problems]


def _checked_version(
    base: Feature, values: Mapping[str, Any], vocabulary: Vocabulary | None, keys: Mapping[str, str | None]
) -> tuple[Feature | None, list[Problem]]:
    defaults = base.parameters or {}
    if unknown := [name for name in values if name not in defaults]:
        known = f"It has {listing(defaults)}." if defaults else "It has none."
        return None, [
            Problem(
                "unknown-reference",
                (name,),
                f'{base.id} has no parameter "{name}". {known}',
                closest(name, defaults),
                True,
            )
            for name in unknown
        ]
    template = {key: value for key, value in base.to_json().items() if key != "parameters"}
    data = parameters.filled(template, {**defaults, **values}) | {key: value for key, value in keys.items() if value}
    feature, problems = conform(Feature, data, vocabulary)
    if feature:
        feature._base, old = base, set(check_entry(base))
        problems += (problem for problem in check_entry(feature) if problem not in old)
    places = [(at, name) for at, name in parameters.places(template) if name in values]

    def placed(pointer: Pointer) -> Pointer:
        return next(((name, *pointer[len(at) :]) for at, name in places if pointer[: len(at)] == at), ())

    # A parameter may stand in several places, and is one mistake.
    once = {(placed(problem.pointer), problem.code): problem for problem in reversed(problems)}
    return feature, [problem._replace(pointer=at, on_key=False) for (at, _), problem in reversed(once.items())]


def check_starts(entry: Entry, library: Library) -> Iterator[Problem]:
    """The faults of the features and the stat blocks that a file's steps name."""
    for at, step in entry.parts() if any(isinstance(step, Start | OfStatBlocks) for step in entry.steps) else ():
        for index, name in enumerate(step.creatures) if isinstance(step, OfStatBlocks) else ():
            if library._stat_block(name) is None:
                yield _no_block(name, library, (*at, "creatures", index))
        if not isinstance(step, Start):
            continue
        made, problems = _made(FeatureVersion.model_construct(base=step.feature, values=step.values or {}), library)
        for problem in problems:
            yield (problem if problem.pointer != ("from",) else problem._replace(pointer=("feature",))).under(*at)
        if made and (not made.cost or made.aim == "place"):
            why = "is aimed at a place" if made.cost else 'has no "cost", so it is always on'
            yield Problem(
                "unknown-reference", (*at, "feature"), f"{made.id} cannot be started on a creature: it {why}."
            )


def _no_block(name: str, library: Library, at: Pointer) -> Problem:
    near = closest(name, [*library.creatures, *bundled.creature_paths()])
    return Problem("unknown-reference", at, f'There is no stat block "{name}", bundled or in this content.', near)


def stat_blocks(step: OfStatBlocks, library: Library) -> list[StatBlock]:
    """Those that a step may pick from, each with all that it names filled in."""
    key = tuple(step.creatures), tuple(step.types or ())
    if key not in library._picks:
        library._picks[key] = _picks(step, library)
    return [*library._picks[key]]


def _picks(step: OfStatBlocks, library: Library) -> list[StatBlock]:
    named = (block for name in step.creatures if (block := library._stat_block(name)))
    others = (library.creatures[name] for name in sorted(library.creatures) if step.types)
    others = (block for block in others if block.base or block.type in (step.types or ()))
    whole = {block.id: completed(block, library)[0] for block in (*named, *others)}
    return [b for b in whole.values() if not b.base and (b.id in step.creatures or b.type in (step.types or ()))]


def completed(creature: S, library: Library) -> tuple[S, list[Problem]]:
    """A creature with its stat block's keys, and each version of a feature written out, and what kept it from that."""
    whole, problems = _inheriting(creature, library)
    features: list[Any] = []
    for index, held in enumerate(whole.features):
        made, found = _made(held, library) if isinstance(held, FeatureVersion) else (held, [])
        name = getattr(made, "id", made)
        if made and not isinstance(held, str) and name in [getattr(one, "id", one) for one in features]:
            found.append(Problem("duplicate-id", (), f'It already has a feature "{name}". Give this one another "id".'))
        features += [made] if made else []
        problems += (problem.under("features", index) for problem in found)
    if any(isinstance(held, FeatureVersion) for held in whole.features):
        whole = whole.model_copy(update={"features": features})
    return whole, problems


def _inheriting(creature: S, library: Library) -> tuple[S, list[Problem]]:
    line: list[Stats] = [creature]
    while name := line[-1].base:
        block = library._stat_block(name)
        if block is line[-1] and name in bundled.creature_paths():
            block = bundled.creature(name)  # a user's own version of a bundled one may keep its id
        if block is None:
            return creature, [_no_block(name, library, ("from",))]
        if any(block is earlier for earlier in line):
            circle = " -> ".join(one.id for one in (*line, block))
            return creature, [
                Problem("unknown-reference", ("from",), f"These come from each other in a circle: {circle}.")
            ]
        line.append(block)
    if len(line) == 1:
        return creature, []
    keys: dict[str, Any] = {}
    for one in reversed(line):
        most = keys.get("max_hp") or keys.get("hp", 0)
        keys |= {name: getattr(one, name) for name in one.model_fields_set & _INHERITED}
        if one is creature and not isinstance(one, StatBlock) and not one.says("max_hp"):
            keys["max_hp"] = max(most, keys.get("hp", 0))
        elif one.says("hp") and not one.says("max_hp"):
            keys["max_hp"] = None
        if one.says("attacks") and not one.says("multiattack"):
            keys["multiattack"] = None
    return creature.model_copy(update=keys | {"base": None}), []


def _made(version: FeatureVersion, library: Library) -> tuple[Feature | None, list[Problem]]:
    name = version.base
    base = library._find(name)
    if not isinstance(base, Feature):
        message = f'There is no feature "{name}", bundled or in this content.'
        return None, [Problem("unknown-reference", ("from",), message, closest(name, [*library, *bundled.paths()]))]
    feature, problems = _version_of(base, version.values, library.vocabulary, id=version.id, name=version.name)
    return feature, [problem.under("with") for problem in problems]
