"""The pytest plugin: `triggers_scenarios` in a project's pytest settings names folders of scenarios to collect.

Pytest loads this in every project, so it must suit any pytest, and imports nothing of ours until one asks for it.
"""

from __future__ import annotations  # an old pytest lacks the names of its types

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from triggers.content.library import Library

_IS_SERVED = getattr(pytest, "version_tuple", ()) >= (7, 2)


class _Hooks:
    @pytest.hookspec(firstresult=True)
    def pytest_triggers_content(self, config: pytest.Config) -> Library | None:
        """Return the content that every scenario may use, such as `load("spells", vocabulary=words)`."""


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(_Hooks)


def pytest_addoption(parser: pytest.Parser) -> None:
    purpose = "Folders of spell-triggers scenario files to run as tests."
    if _IS_SERVED:
        parser.addini("triggers_scenarios", purpose, type="paths")
    else:
        parser.addini("triggers_scenarios", purpose)


def pytest_sessionstart(session: pytest.Session) -> None:
    if folders := session.config.getini("triggers_scenarios"):
        if not _IS_SERVED:
            raise pytest.UsageError(
                f"triggers_scenarios needs pytest 7.2 or later, and this is {pytest.__version__}. "
                "Upgrade it, or remove the setting and run the scenarios with `triggers test`."
            )
        from triggers.testing.collector import Scenarios

        session.config.pluginmanager.register(Scenarios(session.config, folders))
