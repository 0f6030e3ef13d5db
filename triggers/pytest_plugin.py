"""The pytest plugin: `triggers_scenarios` in a project's pytest settings names folders of scenarios to collect.

Pytest loads this in every project, so it imports nothing of ours until one asks for it.
"""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from triggers.content.library import Library


class _Hooks:
    @pytest.hookspec(firstresult=True)
    def pytest_triggers_content(self, config: pytest.Config) -> "Library | None":
        """Return the content that every scenario may use, such as `load("spells", vocabulary=words)`."""


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(_Hooks)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("triggers_scenarios", "Folders of spell-triggers scenario files to run as tests.", type="paths")


def pytest_sessionstart(session: pytest.Session) -> None:
    if folders := session.config.getini("triggers_scenarios"):
        from triggers.testing.collector import Scenarios

        session.config.pluginmanager.register(Scenarios(session.config, folders))
