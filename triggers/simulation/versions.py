"""Loading the versions of a fight that are to be played."""

from collections.abc import Mapping
from pathlib import Path

from triggers.content import bundled
from triggers.content.library import Library, with_bundled
from triggers.content.loader import Loader, Setup, load, load_setup
from triggers.content.reader import Input
from triggers.content.steps.creatures import OfStatBlocks
from triggers.simulation.errors import SimulationError
from triggers.wording import folded, listing


def load_versions(encounter: Input, content: Library | None, compare: Input | Library | None) -> tuple[Setup, ...]:
    """The encounter, and the version to compare it with, if any. Each holds just the content that it uses."""
    first = _self_contained(load_setup(encounter, content))
    if compare is None:
        return (first,)
    if isinstance(compare, Library):
        return first, _revised(first, compare)
    if not _is_encounter(compare):
        return first, _revised(first, load(compare, vocabulary=first.library.vocabulary))
    second = _self_contained(load_setup(compare, content))
    if (ours := _teams(first)) != (theirs := _teams(second)):
        raise SimulationError(f"Both encounters need the same teams, not {listing(ours)} against {listing(theirs)}.")
    return first, second


def _is_encounter(source: Input) -> bool:
    return (isinstance(source, Mapping) or Path(source).is_file()) and Loader().read(source)[0].kind == "encounter"


def _teams(setup: Setup) -> list[str]:
    return sorted({creature.team for creature in setup.encounter.creatures})


def _self_contained(setup: Setup) -> Setup:
    spelling = {folded(creature.team.strip()): creature.team for creature in reversed(setup.encounter.creatures)}
    creatures = [c.model_copy(update={"team": spelling[folded(c.team.strip())]}) for c in setup.encounter.creatures]
    setup = setup._replace(encounter=setup.encounter.model_copy(update={"creatures": creatures}))
    if len({creature.team for creature in creatures if creature.hp}) < 2:
        raise SimulationError(f'"{setup.encounter.name}" is no fight: it needs creatures of two teams that are up.')
    known = [name for creature in creatures for name in creature.needs]
    known += setup.settings.features
    library = with_bundled(setup.library, [*bundled.universal(), *known])
    used = {*known, *library.universal}
    entries = [library[name] for name in library if name in used]
    own = (feature for creature in creatures for feature in creature.own_features)
    if not any(isinstance(step, OfStatBlocks) for entry in (*entries, *own) for step in entry.steps):
        return setup._replace(library=Library(entries, library.vocabulary))
    # A creature that is summoned, or a form, may be any of the user's stat blocks, with any of the user's entries.
    return setup._replace(
        library=Library([*entries, *library._asked_for()], library.vocabulary, library.creatures.values())
    )


def _revised(setup: Setup, changes: Library) -> Setup:
    """The same encounter, with other content that shadows all of its own."""
    shared = [name for name in changes if name in setup.library]
    if not (shared or changes.universal or changes.creatures.keys() & setup.library.creatures.keys()):
        raise SimulationError(
            f"Nothing would differ: the compared content holds {listing(list(changes)[:8]) or 'nothing'}, and this "
            f"fight uses {listing(list(setup.library)[:12])}. Give the other version the same id."
        )
    for name in shared:
        if (kind := setup.library[name].kind) != changes[name].kind:
            raise SimulationError(f'"{name}" is a {kind} in this fight, and the compared version is not.')
    return _self_contained(setup._replace(library=setup.library | changes))
