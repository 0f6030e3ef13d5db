"""Scenario files as pytest tests. `plugin` imports this only in a project that asks for it."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from triggers.content.diagnostics import ContentError
from triggers.content.errors import printable
from triggers.scenarios.suite import Suite


class Scenarios:
    """Collects the scenarios below the folders that a project names."""

    def __init__(self, config: pytest.Config, folders: list[Path]) -> None:
        self._config = config
        self._files: set[Path] = set()
        for folder in folders:
            found = list(Suite().find([folder])) if folder.exists() else []
            if not found:
                why = 'holds no scenario (an encounter file with "steps")' if folder.exists() else "does not exist"
                raise pytest.UsageError(printable(f"triggers_scenarios names {folder}, which {why}."))
            if linked := [case.path for case in found if case.path.is_dir()]:
                raise pytest.UsageError(printable(f"{linked[0]} cannot be searched. Name it in triggers_scenarios."))
            self._files.update(case.path.resolve() for case in found)
            # A bare `pytest` walks only `testpaths`, and would pass over these without a word.
            if config.args_source is pytest.Config.ArgsSource.TESTPATHS and not self._is_walked(folder):
                config.args.append(os.fspath(folder))

    def _is_walked(self, folder: Path) -> bool:
        return any(folder.resolve().is_relative_to(Path(path).resolve()) for path in self._config.args)

    @cached_property
    def suite(self) -> Suite:
        """With what the project's `pytest_triggers_content` gives."""
        return Suite(self._config.hook.pytest_triggers_content(config=self._config))

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        if file_path.resolve() not in self._files:
            return None
        return ScenarioFile.from_parent(parent, path=file_path, scenarios=self)


class ScenarioFile(pytest.File):
    """A file, which is one test, or a list of them."""

    def __init__(self, *, scenarios: Scenarios, **keys: Any) -> None:
        super().__init__(**keys)
        self.scenarios = scenarios

    def collect(self) -> Iterator[pytest.Item]:
        for index, case in enumerate(Suite().find([self.path])):
            yield Scenario.from_parent(self, name=self.path.stem + case.suffix, index=index)


class Scenario(pytest.Item):
    """Plays a scenario. A failure shows the step, what was expected and the events, not a traceback."""

    parent: ScenarioFile

    def __init__(self, *, index: int, **keys: Any) -> None:
        super().__init__(**keys)
        self.index = index

    def runtest(self) -> None:
        try:
            suite = self.parent.scenarios.suite
            outcome = suite.run(list(suite.find([self.path]))[self.index])
        except ContentError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if not outcome.passed:
            title = printable(f"{self.parent.nodeid}: {outcome.name}" if outcome.name else self.parent.nodeid)
            pytest.fail(f"{title}\n{outcome.report}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"scenario {printable(self.name)}"
