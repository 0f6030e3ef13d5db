"""Finding the scenarios in files and folders, and running them with the content that they share read once."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from triggers.content.diagnostics import ContentError
from triggers.content.encounter import Encounter
from triggers.content.folders import json_files, our_keys
from triggers.content.library import Library
from triggers.content.loader import Loader
from triggers.content.reader import Loaded
from triggers.scenarios.runner import Outcome, judge

_WITHOUT_STEPS = {key.alias for key in Encounter.model_fields.values()} - {"steps"}


class Case(NamedTuple):
    """A scenario, or something that is meant as one."""

    path: Path
    loaded: Loaded

    @property
    def suffix(self) -> str:
        """What tells it from the other members of a list."""
        return "".join(f"[{index}]" for index in self.loaded.document.at)


class Suite:
    """Scenarios that are run together."""

    def __init__(self, content: Library | None = None) -> None:
        self._content = Library() if content is None else content
        self.loader = Loader(self._content.vocabulary)
        self.beside: list[Loaded] = []
        """All else that was found in the folders."""

    def find(self, paths: Iterable[Path]) -> Iterator[Case]:
        """The files named, and the scenarios below the folders named. One that cannot be read counts, and will fail."""
        seen = set()
        for root in paths:
            is_folder = root.is_dir()
            for loaded in self.loader.browse(root) if is_folder else self.loader.expect(root, "encounter"):
                if id(loaded.document) not in seen and (not is_folder or _may_be_scenario(loaded)):
                    yield Case(Path(loaded.document.name), loaded)
                elif id(loaded.document) not in seen:
                    self.beside.append(loaded)
                seen.add(id(loaded.document))

    def run(self, case: Case, *, reload: bool = False) -> Outcome:
        """Play one as a test."""
        document, kind, model, errors = case.loaded
        if model is None and (not errors or kind != "encounter"):
            return Outcome("", error="\n".join(map(str, document.diagnostics)))
        try:
            return judge(self.loader.open(case.loaded, self._content), reload=reload)
        except ContentError as error:
            return Outcome("", error=str(error))


def _may_be_scenario(loaded: Loaded) -> bool:
    data, path = loaded.document.data, Path(loaded.document.name)
    if loaded.kind == "skipped":
        files = list(json_files(path))
        return not files or any(our_keys(file) >= {"creatures", "steps"} for file in files)
    if loaded.kind not in ("encounter", "broken", "saved"):
        return loaded.model is None and _holds_steps(data, 4)
    # An encounter with no steps is no test, but one with a misspelt "steps" must not be passed over.
    return loaded.kind == "broken" or (loaded.kind == "encounter" and not data.keys() <= _WITHOUT_STEPS)


def _holds_steps(data: object, depth: int) -> bool:
    """Whether some JSON that is no encounter has a scenario's steps in it, or not far inside it."""
    if isinstance(data, dict) and "steps" in map(str.lower, data):
        return True
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return depth > 0 and any(_holds_steps(part, depth - 1) for part in inner)
