"""The engine as a host sees it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, Self, TypeVar

import triggers.engine.steps  # noqa: F401 (it files the steps' behaviours)
from triggers.content.dice import parse_dice
from triggers.content.library import Library, as_library, with_bundled
from triggers.content.settings import Settings
from triggers.content.spell import Entry
from triggers.content.vocabulary import Vocabulary
from triggers.engine.acts import roster
from triggers.engine.dice import DiceSource, SeededDice
from triggers.engine.errors import HostError
from triggers.engine.hosting.checkpoints import Checkpoint, Timeline
from triggers.engine.hosting.emitters.actions import Actions
from triggers.engine.hosting.emitters.attacks import Attacks
from triggers.engine.hosting.emitters.casts import Casts
from triggers.engine.hosting.emitters.creatures import ConditionChanges, Creatures, Turns
from triggers.engine.hosting.emitters.damage import Damages
from triggers.engine.hosting.emitters.movement import Movement
from triggers.engine.hosting.emitters.rolls import Checks, Saves
from triggers.engine.hosting.resolution import Resolution
from triggers.engine.needs import check_host, require, require_for
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Flag
from triggers.engine.state.ledger import LEGENDARY, Ledger, innate_pool
from triggers.engine.verdicts import Act
from triggers.engine.view.castings import CastingInfo
from triggers.engine.view.host import Host, capabilities
from triggers.events import Event, Roll
from triggers.world import Creature, Place, World

T = TypeVar("T")

Resolved = Collection[Literal["attack", "save", "check", "damage", "move", "summon"]]


class Engine:
    """Runs a library of spells and features against a host's world.

    `host_resolves` names the acts that the host performs itself when content calls for them. With `explain`,
    each resolution also says why triggers stayed silent. Raises `HostError` if the world lacks something that
    the content needs. An entry that only came along with `load()` is checked once a creature has it or casts it.
    """

    def __init__(
        self,
        world: World,
        library: Library,
        *,
        dice: DiceSource | None = None,
        settings: Settings | None = None,
        host_resolves: Resolved = (),
        explain: bool = False,
    ) -> None:
        settings = settings or Settings.model_construct()
        self._begin(world, with_bundled(as_library(library), settings.features), settings, dice, host_resolves, explain)
        for creature in world.creatures():
            roster.equip(self._runtime, creature)

    def _begin(
        self,
        world: World,
        library: Library,
        settings: Settings,
        dice: DiceSource | None,
        resolved: Resolved,
        explain: bool,
    ) -> None:
        host = Host(world, capabilities(world))
        check_host(host, resolved)
        require_for(host, settings)
        require(host, library._asked_for(), resolved)
        self._attach(Runtime(host, library, settings, dice or SeededDice(), Ledger()), frozenset(resolved), explain)

    def _attach(self, runtime: Runtime, host_resolves: frozenset[str], explain: bool) -> None:
        runtime.engine, runtime.host_resolves, runtime.explain = self, host_resolves, explain
        self._runtime, self._timeline, self._terrain = runtime, Timeline(runtime), runtime.terrain
        self.signals = runtime.signals
        self.journal = runtime.journal
        self.movement = Movement(runtime)
        self.attacks = Attacks(runtime)
        self.casts = Casts(runtime)
        self.saves = Saves(runtime)
        self.checks = Checks(runtime)
        self.damage = Damages(runtime)
        self.actions = Actions(runtime)
        self.turns = Turns(runtime)
        self.conditions = ConditionChanges(runtime)
        self.creatures = Creatures(runtime)

    # Acting

    def start(self, act: Act[T]) -> Resolution[T]:
        """Run an act until it is done, or has a question or a request."""
        return Resolution(self._runtime, self._timeline.started, act)

    def roll(self, dice: str, roller: Creature | None = None) -> Act[Roll]:
        """Roll dice such as `1d20+5` with the engine's own, which may mean asking for a physical roll."""
        return self._runtime.roll(parse_dice(dice), roller)

    def record(self, event: Event, cause: int | None = None) -> None:
        """From inside an act of your own, add an event to those of the engine. It sets nothing off."""
        self._runtime.bus.record(event, cause)

    def add_content(self, library: Library) -> None:
        """Take in more spells and features, as for a creature about to join. Ids that it has stay as they are."""
        runtime = self._runtime
        require(runtime.host, as_library(library)._asked_for(), runtime.host_resolves)
        runtime.journal.set(runtime, "library", runtime.library._extended(library))

    # Reading

    @property
    def library(self) -> Library:
        """The content that it runs."""
        return self._runtime.library

    @property
    def settings(self) -> Settings:
        """The table's rules."""
        return self._runtime.settings

    @property
    def host_resolves(self) -> frozenset[str]:
        """The kinds of request that it hands out."""
        return self._runtime.host_resolves

    def castings(self, on: Creature | None = None, *, by: Creature | None = None) -> list[CastingInfo]:
        """The lasting castings, the oldest first: all of them, or those `on` a target, or `by` an owner."""
        castings = self._runtime.castings
        found = castings.on(on) if on is not None else castings.by(by) if by is not None else castings.all()
        return [castings.info(casting) for casting in found if by is None or casting.owner == by]

    def concentration(self, creature: Creature) -> CastingInfo | None:
        """What a creature is concentrating on."""
        ledger = self._runtime.ledger
        held = ledger.castings.get(ledger.concentration.get(creature, 0))
        return self._runtime.castings.info(held) if held else None

    def sustains_due(self, creature: Creature) -> list[CastingInfo]:
        """The castings that a creature may pay for now."""
        castings, can_pay = self._runtime.castings, self._runtime.sheets.can_pay
        due = ((casting, casting.entry.sustain_cost) for casting in castings.due(creature))
        return [castings.info(casting) for casting, cost in due if cost and can_pay(creature, cost.action_type)]

    def has_flag(self, creature: Creature, flag: str) -> bool:
        """Whether a creature bears a flag."""
        return creature in self._runtime.ledger.grants and self._runtime.roster.has_flag(creature, flag)

    def flags(self, creature: Creature) -> list[str]:
        """The flags that a creature bears, sorted."""
        return sorted({g.gift.name for g in self._runtime.ledger.grants.get(creature, ()) if type(g.gift) is Flag})

    def entry(self, creature: Creature, source: str) -> Entry | None:
        """A spell or feature as a creature has it, which may be its own version."""
        return self._runtime.entry_of(creature, source)

    def counters(self, creature: Creature) -> dict[str, dict[str, int]]:
        """The counters and pools of a creature's features, spells and running castings, by source."""
        runtime = self._runtime
        names = (*roster.features_of(runtime, creature), *runtime.sheets.profile(creature).spells)
        entries = filter(None, (runtime.entry_of(creature, name) for name in names))
        found = {entry.id: runtime.castings.pools(entry, creature) for entry in entries}
        found |= {casting.entry.id: runtime.castings.counters(casting) for casting in runtime.castings.by(creature)}
        for pool, left in runtime.ledger.pools.get(creature, {}).items():
            source, _, counter = pool.partition("/")
            if pool in (LEGENDARY, innate_pool(source)):
                found[source] = found.get(source, {}) | {counter: left}
        return {source: counts for source, counts in found.items() if counts}

    def armor_class(self, creature: Creature, base: int) -> int:
        """A creature's armor class, with what castings add to `base`."""
        return self._runtime.sheets.stat(creature, "ac", base)

    def speed(self, creature: Creature, base: int, at: Place | None = None) -> int:
        """A creature's speed where it stands, or `at` a place, after conditions, castings and zones."""
        return self._terrain.speed(creature, base, at)

    def step_cost(
        self, creature: Creature, place: Place, *, difficult: bool = False, origin: Place | None = None
    ) -> int:
        """The feet that walking onto a place costs, given whether the host's own ground there is difficult.

        For one that fills several places, only those newly entered count, from `origin` or from where it stands.
        """
        return self._terrain.step_cost(creature, place, difficult, origin)

    # Undo, copies and saves

    def checkpoint(self) -> Checkpoint:
        """Note how the fight stands, between acts, to go back to it later."""
        return self._timeline.checkpoint()

    def copy(self, world: World, *, dice: DiceSource | None = None) -> Self:
        """An engine in the same state, between acts, for a copy of the world. It has none of the receivers."""
        source, other = self._between_acts("copied"), type(self).__new__(type(self))
        host = Host(world, source.host.has)
        runtime = Runtime(host, source.library, source.settings, dice or SeededDice(), source.ledger.copy())
        runtime.bus.last_id = source.bus.last_id
        runtime.subscriptions.copy_from(source.subscriptions)
        other._attach(runtime, source.host_resolves, source.explain)
        return other

    def digest(self) -> str:
        """A hash of the engine's state and of the rolls of any act in progress, which later releases agree on.

        Store it with an open question, to tell whether a replay came to the very same point.
        """
        from triggers.engine.hosting import snapshot

        return snapshot.digest(self._runtime, self._runtime.bus.log if self._timeline.started else ())

    def to_json(self) -> dict[str, Any]:
        """The engine's part of a saved game, between acts, as JSON. It holds the settings, and the content in use."""
        from triggers.engine.hosting import snapshot  # most runs never save, and its models take time to build

        return snapshot.dump(self._between_acts("saved"))

    @classmethod
    def from_json(
        cls,
        world: World,
        saved: Mapping[str, Any],
        *,
        dice: DiceSource | None = None,
        host_resolves: Resolved = (),
        vocabulary: Vocabulary | None = None,
        place: Callable[[Any], Place] = lambda saved: saved,
        explain: bool = False,
    ) -> Self:
        """The engine that `to_json` described, for a world in the state that it had then.

        `place` rebuilds one of the host's places from a string, number or plain tuple. Raises `ContentError`.
        """
        from triggers.engine.hosting import snapshot

        state, engine = snapshot.read(saved, vocabulary), cls.__new__(cls)
        engine._begin(world, state.library(vocabulary), state.settings, dice, host_resolves, explain)
        snapshot.fill(engine._runtime, state, place)
        return engine

    def _between_acts(self, verb: str) -> Runtime:
        if self._timeline.started:
            raise HostError(f"An engine can only be {verb} between acts. Finish or abandon the one in progress.")
        return self._runtime

    def __repr__(self) -> str:
        return f"<Engine with {len(self.library)} spells and features, and {len(self.castings())} castings>"
