"""What the page can ask for. Each public method is one call, and takes its arguments from the request's JSON."""

import threading
from typing import Annotated

from pydantic import Field

from triggers import StatBlock, authoring, load, schema
from triggers.workbench import actions, catalog, editing, encounters, keeping
from triggers.workbench.balance import Run
from triggers.workbench.board import board
from triggers.workbench.errors import Fault, Json
from triggers.workbench.pack import Pack
from triggers.workbench.play import Fights
from triggers.workbench.sources import ENTRY_KINDS, Source, bundled, library_of
from triggers.workbench.table import Record, Step, Table

Drafts = dict[str, str]
"""The page's unsaved texts, by path."""


class Calls:
    """The workbench of one pack."""

    def __init__(self, pack: Pack) -> None:
        self._pack, self._fights = pack, Fights()
        self._playing = threading.Lock()
        self._run: Run | None = None

    # Browsing

    def hello(self) -> Json:
        """All that does not change while the server runs."""
        return {
            "pack": str(self._pack.root),
            "name": self._pack.root.name,
            "bundled": [catalog.row(one) for one in bundled().values()],
            "templates": editing.templates(),
            "examples": authoring.examples(),
            "practice": editing.practice(),
            "presets": encounters.presets(),
        }

    def files(self, revision: str | None = None) -> Json:
        return catalog.listing(self._pack, revision)

    def text(self, path: str) -> str:
        return self._source(path, {}).text

    def schema(self, kind: str) -> Json:
        return schema(kind)

    def locate(self, entry: str, effect: int | None, trigger: str | None, drafts: Drafts) -> Json | None:
        return catalog.locate(self._pack.sources(drafts).values(), entry, effect, trigger)

    # Editing

    def check(self, path: str, drafts: Drafts) -> Json:
        sources = self._pack.sources(drafts)
        one = sources.get(path) or self._source(path, drafts)
        return editing.check(one, sources if path in sources else {})

    def trials(self, path: str, drafts: Drafts, rules: str) -> list[Json]:
        return editing.trials(self._source(path, drafts), self._pack.sources(drafts), rules)

    def save(self, path: str, text: str, version: str | None) -> str:
        return self._pack.write(path, text, version).version

    def create(self, text: str, name: str) -> str:
        path, text = editing.renamed(text, name)
        self._pack.write(path, text, None)
        return path

    # Setting up

    def encounter(self, path: str, pointer: str, drafts: Drafts) -> Json:
        return encounters.opened(path, pointer, bundled() if path in bundled() else self._pack.sources(drafts))

    def content(self, scope: list[str] | None, drafts: Drafts) -> Drafts:
        """The texts that a fight is played with: of the files in a scope, or of all that may hold entries."""
        sources = self._pack.sources(drafts).values()
        wanted = (one for one in sources if scope is None or one.path in scope)
        return {one.path: one.text for one in wanted if one.kind in ENTRY_KINDS or not one.is_json}

    def arrange(self, setup: Json, drafts: Drafts) -> Json:
        return board(Table(Record(setup=setup, content=self.content(None, drafts))).combat)

    def give(self, creature: Json, entry: str, drafts: Drafts) -> Json:
        sources = self._pack.sources(drafts)
        found = library_of(sources.values()).get(entry) or load().get(entry)
        if found is None or isinstance(found, StatBlock):
            raise Fault(f'There is no spell or feature "{entry}" that loads.')
        return encounters.give(creature, found, sources)

    # Playing

    def start(self, record: Record) -> Json:
        with self._playing:
            return self._fights.start(record)

    def do(self, key: str, step: Step | None = None) -> Json:
        with self._playing:
            return self._fights.do(key, step)

    def walk(self, key: str, squares: list[str]) -> Json:
        with self._playing:
            return actions.walk(self._fights[key].combat, squares)

    def aim(self, key: str, verb: str, what: str, squares: list[str], slot: int | None = None) -> Json:
        with self._playing:
            return actions.aim(self._fights[key].combat, verb, what, squares, slot)

    def moment(self, key: str, step: int, event: int | None) -> Json:
        with self._playing:
            return self._fights[key].board_at(step, event)

    # Keeping

    def keep_fight(self, key: str, name: str) -> str:
        path = f"scenarios/{editing.slug(name)}.json"
        with self._playing:
            if self._fights[key].is_rolling:
                raise Fault("A die is waiting for its face. Give it first.")
            scenario = keeping.scenario(self._fights[key].recorded(), name, path)
        self._pack.write(path, authoring.compact_json(scenario), None)
        return path

    def keep_setup(self, setup: Json, name: str, drafts: Drafts) -> str:
        path = f"encounters/{editing.slug(name)}.json"
        encounter = keeping.encounter(setup, name, path, self._pack.sources(drafts))
        self._pack.write(path, authoring.compact_json(encounter), None)
        return path

    def tests(self, drafts: Drafts) -> list[Json]:
        return list(keeping.tests(self._pack.sources(drafts)))

    # Balancing

    def simulate(self, setup: Json, drafts: Drafts, fights: Annotated[int, Field(ge=2, le=100_000)], seed: int) -> Json:
        self.stop()
        self._run = Run(setup, self._pack.sources({}), self._pack.sources(drafts), fights, seed)
        return self._run.status

    def progress(self) -> Json | None:
        return self._run.status if self._run else None

    def stop(self) -> None:
        if self._run:
            self._run.stop()

    def _source(self, path: str, drafts: Drafts) -> Source:
        if found := bundled().get(path) or self._pack.sources(drafts).get(path):
            return found
        saved = self._pack.files().get(path)
        raise Fault(saved.fault if saved and saved.fault else f"There is no file {path} in the pack.", "outside")
