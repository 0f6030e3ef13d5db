"""Making a creature's own version of a feature that has parameters."""

from collections.abc import Mapping
from typing import Any

from triggers.content import bundled, parameters
from triggers.content.checks import check_entry
from triggers.content.diagnostics import ContentError, Pointer, Problem
from triggers.content.document import Document
from triggers.content.encounter import CreatureSpec, FeatureVersion
from triggers.content.errors import closest
from triggers.content.library import Library
from triggers.content.shape import conform
from triggers.content.spell import Feature
from triggers.content.vocabulary import Vocabulary
from triggers.wording import listing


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

    return feature, [problem._replace(pointer=placed(problem.pointer), on_key=False) for problem in problems]


def with_own_features(creature: CreatureSpec, library: Library) -> tuple[CreatureSpec, list[Problem]]:
    """The creature with each version of a feature written out, and all that is wrong with its own features."""
    features: list[Any] = []
    problems: list[Problem] = []
    for index, held in enumerate(creature.features):
        found: list[Problem] = []
        if isinstance(held, FeatureVersion):
            made, found = _made(held, library)
            features += [made] if made else []
        else:
            found += () if isinstance(held, str) else check_entry(held)
            features.append(held)
        name = getattr(features[-1], "id", features[-1]) if features else None
        if not isinstance(held, str) and not found and name in [getattr(one, "id", one) for one in features[:-1]]:
            found.append(Problem("duplicate-id", (), f'It already has a feature "{name}". Give this one another "id".'))
        problems += (problem.under("features", index) for problem in found)
    is_same = all(not isinstance(held, FeatureVersion) for held in creature.features)
    return creature if is_same else creature.model_copy(update={"features": features}), problems


def _made(version: FeatureVersion, library: Library) -> tuple[Feature | None, list[Problem]]:
    name = version.base
    base = library.get(name) or (bundled.entry(name) if name in bundled.paths() else None)
    if not isinstance(base, Feature):
        message = f'There is no feature "{name}", bundled or in this encounter\'s "content".'
        return None, [Problem("unknown-reference", ("from",), message, closest(name, [*library, *bundled.paths()]))]
    feature, problems = _version_of(base, version.values, library.vocabulary, id=version.id, name=version.name)
    return feature, [problem.under("with") for problem in problems]
