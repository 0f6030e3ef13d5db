"""The engine as a host sees it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, Literal, Self, TypeVar, cast

import triggers.engine.steps  # noqa: F401 (it files the steps' behaviours)
from triggers.content.dice import parse_dice
from triggers.content.library import Library, as_library, with_bundled
from triggers.content.settings import Settings
from triggers.content.spell import Entry
from triggers.content.vocabulary import Vocabulary
from triggers.engine.acts import roster
from triggers.engine.dice import DiceSource, SeededDice
from triggers.engine.errors import HostError, Refusal
from triggers.engine.hosting import unrun
from triggers.engine.hosting.checkpoints import Checkpoint, Timeline
from triggers.engine.hosting.emitters.actions import Actions
from triggers.engine.hosting.emitters.attacks import Attacks
from triggers.engine.hosting.emitters.base import C, Emitter, P
from triggers.engine.hosting.emitters.casts import Casts
from triggers.engine.hosting.emitters.creatures import ConditionChanges, Creatures, Turns
from triggers.engine.hosting.emitters.damage import Damages
from triggers.engine.hosting.emitters.movement import Movement
from triggers.engine.hosting.emitters.rolls import Checks, Saves
from triggers.engine.hosting.resolution import Resolution
from triggers.engine.needs import check_host, require, require_for
from triggers.engine.runtime import Runtime
from triggers.engine.state.ledger import LEGENDARY, Ledger, innate_pool
from triggers.engine.verdicts import Act
from triggers.engine.view.castings import CastingInfo
from triggers.engine.view.host import Host, capabilities
from triggers.events import Event, Roll
from triggers.world import World

T = TypeVar("T")
E = TypeVar("E", bound=Emitter)

Resolved = Collection[Literal["attack", "weapon_attack", "save", "check", "damage", "move", "summon"]]


class Engine(Generic[C, P]):
    """Runs a library of spells and features against a host's world.

    `host_resolves` names the acts that the host performs itself when content calls for them. With `explain`,
    each resolution also says why triggers stayed silent. Raises `HostError` if the world lacks something that
    the content needs. An entry that only came along with `load()` is checked once a creature has it or casts it.
    An act that is dropped without being run draws a `RuntimeWarning`, unless `warn_unrun` is off.
    """

    def __init__(
        self,
        world: World[C],
        library: Library,
        *,
        dice: DiceSource | None = None,
        settings: Settings | None = None,
        host_resolves: Resolved = (),
        explain: bool = False,
        warn_unrun: bool = True,
    ) -> None:
        self._warns = warn_unrun
        settings = settings or Settings.model_construct()
        self._begin(world, with_bundled(as_library(library), settings.features), settings, dice, host_resolves, explain)
        for creature in world.creatures():
            roster.equip(self._runtime, creature)

    def _begin(
        self,
        world: World[C],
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
        self._attach(Runtime(host, library, settings, dice or SeededDice(), Ledger(), frozenset(resolved), explain))

    def _attach(self, runtime: Runtime) -> None:
        runtime.engine = self
        self._runtime, self._timeline, self._terrain = runtime, Timeline(runtime), runtime.terrain
        self.signals = runtime.signals
        self.journal = runtime.journal
        self.movement: Movement[C, P] = self._emitter(Movement)
        self.attacks: Attacks[C, P] = self._emitter(Attacks)
        self.casts: Casts[C, P] = self._emitter(Casts)
        self.saves: Saves[C, P] = self._emitter(Saves)
        self.checks: Checks[C, P] = self._emitter(Checks)
        self.damage: Damages[C, P] = self._emitter(Damages)
        self.actions: Actions[C, P] = self._emitter(Actions)
        self.turns: Turns[C, P] = self._emitter(Turns)
        self.conditions: ConditionChanges[C, P] = self._emitter(ConditionChanges)
        self.creatures: Creatures[C, P] = self._emitter(Creatures)

    def _emitter(self, kind: type[E]) -> E:
        made: Callable[[Runtime], E] = kind
        return made(self._runtime) if not self._warns else cast(E, unrun.watching(made)(self._runtime))

    # Acting

    def start(self, act: Act[T]) -> Resolution[T]:
        """Run an act until it is done, or has a question or a request."""
        try:
            return Resolution(self._runtime, self._timeline.started, act)
        except (Refusal, HostError):
            unrun.excuse(act)
            raise

    def roll(self, dice: str, roller: C | None = None) -> Act[Roll]:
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

    def replace_content(self, library: Library) -> Act[None]:
        """Take in edited spells and features, for new castings. Those that are running end as they began.

        Raises `HostError` at once if a spell would become a feature, or the other way round.
        """
        runtime, entries = self._runtime, list(as_library(library)._asked_for())
        require(runtime.host, entries, runtime.host_resolves)
        for entry in entries:
            if entry.id in runtime.library and (kind := runtime.library[entry.id].kind) != entry.kind:
                raise HostError(f'"{entry.id}" is a {kind} in this fight, and cannot become a {entry.kind}.')

        def act() -> "Act[None]":
            yield from ()
            edited = Library(entries, library.vocabulary, library.creatures.values())
            runtime.journal.set(runtime, "library", runtime.library | edited)
            for creature in runtime.roster.in_turn_order(list(runtime.ledger.members), None):
                roster.renew(runtime, creature)

        return act()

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

    def castings(self, on: C | None = None, *, by: C | None = None) -> list[CastingInfo]:
        """The lasting castings, the oldest first: all of them, or those `on` a target, or `by` an owner."""
        castings = self._runtime.castings
        found = castings.on(on) if on is not None else castings.by(by) if by is not None else castings.all()
        return [castings.info(casting) for casting in found if by is None or casting.owner == by]

    def concentration(self, creature: C) -> CastingInfo | None:
        """What a creature is concentrating on."""
        ledger = self._runtime.ledger
        held = ledger.castings.get(ledger.concentration.get(creature, 0))
        return self._runtime.castings.info(held) if held else None

    def sustains_due(self, creature: C) -> list[CastingInfo]:
        """The castings that a creature may pay for now."""
        castings, can_pay = self._runtime.castings, self._runtime.sheets.can_pay
        due = ((casting, casting.entry.sustain_cost) for casting in castings.due(creature))
        return [castings.info(casting) for casting, cost in due if cost and can_pay(creature, cost.action_type)]

    def has_flag(self, creature: C, flag: str) -> bool:
        """Whether a creature bears a flag."""
        return self._runtime.roster.has_flag(creature, flag)

    def flags(self, creature: C) -> list[str]:
        """The flags that a creature bears, sorted."""
        return sorted({grant.gift.name for grant in self._runtime.ledger.flags.get(creature, ())})

    def sees(self, one: C, other: C) -> bool:
        """Whether the one can see the other, by the world's walls and by conditions, senses and zones."""
        return self._terrain.sees(one, other)

    def entry(self, creature: C, source: str) -> Entry | None:
        """A spell or feature as a creature has it, which may be its own version."""
        return self._runtime.entry_of(creature, source)

    def counters(self, creature: C) -> dict[str, dict[str, int]]:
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

    def armor_class(self, creature: C, base: int) -> int:
        """A creature's armor class, with what castings add to `base`."""
        return self._runtime.sheets.stat(creature, "ac", base)

    def speed(self, creature: C, base: int, at: P | None = None) -> int:
        """A creature's speed where it stands, or `at` a place, after conditions, castings and zones."""
        return self._terrain.speed(creature, base, at)

    def step_cost(self, creature: C, place: P, *, difficult: bool = False, origin: P | None = None) -> int:
        """The feet that walking onto a place costs, given whether the host's own ground there is difficult.

        For one that fills several places, only those newly entered count, from `origin` or from where it stands.
        """
        return self._terrain.step_cost(creature, place, difficult, origin)

    # Undo, copies and saves

    def checkpoint(self) -> Checkpoint:
        """Note how the fight stands, between acts, to go back to it later."""
        return self._timeline.checkpoint()

    def copy(self, world: World[C], *, dice: DiceSource | None = None) -> Self:
        """An engine in the same state, between acts, for a copy of the world. It has none of the receivers."""
        source, other = self._between_acts("copied"), type(self).__new__(type(self))
        host, ledger, dice = Host(world, source.host.has), source.ledger.copy(), dice or SeededDice()
        runtime = Runtime(host, source.library, source.settings, dice, ledger, source.host_resolves, source.explain)
        runtime.bus.last_id = source.bus.last_id
        runtime.subscriptions.copy_from(source.subscriptions)
        other._warns = self._warns
        other._attach(runtime)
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
        world: World[C],
        saved: Mapping[str, Any],
        *,
        dice: DiceSource | None = None,
        host_resolves: Resolved = (),
        vocabulary: Vocabulary | None = None,
        place: Callable[[Any], P] = lambda saved: saved,
        explain: bool = False,
        warn_unrun: bool = True,
    ) -> Self:
        """The engine that `to_json` described, for a world in the state that it had then.

        `place` rebuilds one of the host's places from a string, number or plain tuple. Raises `ContentError`.
        """
        from triggers.engine.hosting import snapshot

        state, engine = snapshot.read(saved, vocabulary), cls.__new__(cls)
        engine._warns = warn_unrun
        engine._begin(world, state.library(vocabulary), state.settings, dice, host_resolves, explain)
        snapshot.fill(engine._runtime, state, place)
        return engine

    def _between_acts(self, verb: str) -> Runtime:
        if self._timeline.started:
            raise HostError(f"An engine can only be {verb} between acts. Finish or abandon the one in progress.")
        return self._runtime

    def __repr__(self) -> str:
        return f"<Engine with {len(self.library)} spells and features, and {len(self.castings())} castings>"
