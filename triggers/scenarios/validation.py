"""Validation in full: content's own checks, and those of a scenario's steps, which need the command language."""

from collections.abc import Collection, Iterator

from triggers.content.diagnostics import Problem
from triggers.content.encounter import Encounter
from triggers.content.library import Library
from triggers.content.reader import Input
from triggers.content.validation import ValidationReport, validate_files
from triggers.content.vocabulary import Vocabulary


def validate(
    *sources: Input, ignore: Collection[str] = (), content: Library | None = None, vocabulary: Vocabulary | None = None
) -> ValidationReport:
    """Check files, folders and dicts of any kind, and report every problem. It never raises for a bad file.

    Each folder is a pack, in which ids must differ. `ignore` holds codes of warnings. `content` is what
    encounters may use without naming it.
    """
    return validate_files(sources, ignore=ignore, content=content, vocabulary=vocabulary, check_steps=_check_steps)


def _check_steps(encounter: Encounter, library: Library) -> Iterator[Problem]:
    from triggers.scenarios.step_checks import check_steps  # this imports the engine, which spells alone do not need

    return check_steps(encounter, library)
