"""The engine as a host sees it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from triggers.content.dice import parse_dice
from triggers.content.document import Document
from triggers.content.library import Library, as_library
from triggers.content.settings import Settings
from triggers.content.vocabulary import Vocabulary
from triggers.engine.capabilities import capabilities
from triggers.engine.dice import DiceSource, SeededDice
from triggers.engine.emitters.actions import Actions
from triggers.engine.emitters.attacks import Attacks
from triggers.engine.emitters.casts import Casts
from triggers.engine.emitters.conditions import ConditionChanges
from triggers.engine.emitters.creatures import Creatures
from triggers.engine.emitters.damage import Damages
from triggers.engine.emitters.movement import Movement
from triggers.engine.emitters.saves import Saves
from triggers.engine.emitters.turns import Turns
from triggers.engine.errors import HostError
from triggers.engine.ledger import Casting, Ledger
from triggers.engine.needs import require
from triggers.engine.resolution import Resolution
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act
from triggers.events import Roll
from triggers.world import Creature, Place, Shape, World

if TYPE_CHECKING:
    from triggers.engine.snapshot import SavedEngine

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class CastingInfo:
    """A lasting spell, or a feature in use, as it stands."""

    id: int
    source: str
    owner: Creature
    targets: tuple[Creature, ...]
    slot: int
    counters: Mapping[str, int]
    zone: Shape | None


class Engine:
    """Runs a library of spells and features against a host's world.

    `host_resolves` names the acts that the host performs itself when content calls for them. With `explain`,
    each resolution also says why triggers stayed silent. Raises `HostError` if the world lacks something that
    the content needs.
    """

    def __init__(
        self,
        world: World,
        library: Library,
        *,
        dice: DiceSource | None = None,
        settings: Settings | None = None,
        host_resolves: Collection[Literal["attack", "save", "damage", "move"]] = (),
        explain: bool = False,
    ) -> None:
        has = capabilities(world)
        require(world, has, as_library(library).values(), host_resolves)
        self._assemble(world, has, library, settings or Settings.model_construct(), dice or SeededDice(), Ledger())
        self._runtime.host_resolves, self._runtime.explain = frozenset(host_resolves), explain
        for creature in world.creatures():
            self.creatures._check(creature)
            self.creatures._equip(creature)

    def _assemble(
        self, world: World, has: frozenset[str], library: Library, settings: Settings, dice: DiceSource, ledger: Ledger
    ) -> None:
        self._runtime = runtime = Runtime(self, world, has, library, settings, dice, ledger)
        self.signals = runtime.bus.signals
        self.movement = Movement(runtime)
        self.attacks = Attacks(runtime)
        self.casts = Casts(runtime)
        self.saves = Saves(runtime)
        self.damage = Damages(runtime)
        self.actions = Actions(runtime)
        self.turns = Turns(runtime)
        self.conditions = ConditionChanges(runtime)
        self.creatures = Creatures(runtime)

    def start(self, act: Act[T]) -> Resolution[T]:
        """Run an act until it is done, or has a question or a request."""
        return Resolution(self._runtime, act)

    def roll(self, dice: str, roller: Creature | None = None) -> Act[Roll]:
        """Roll dice such as `1d20+5` with the engine's own, which may mean asking for a physical roll."""
        return self._runtime.roll(parse_dice(dice), roller)

    @property
    def library(self) -> Library:
        """The content that it runs."""
        return self._runtime.library

    @property
    def host_resolves(self) -> frozenset[str]:
        """The kinds of request that it hands out."""
        return self._runtime.host_resolves

    def castings(self, on: Creature | None = None) -> list[CastingInfo]:
        """The lasting castings, all of them or those that target one creature, the oldest first."""
        runtime = self._runtime
        every = (casting for _, casting in sorted(runtime.ledger.castings.items()))
        found = runtime.castings.on(on) if on is not None else (c for c in every if c.established and c.profile)
        return list(map(self._info, found))

    def concentration(self, creature: Creature) -> CastingInfo | None:
        """What a creature is concentrating on."""
        ledger = self._runtime.ledger
        return self._info(ledger.castings[ledger.concentration[creature]]) if creature in ledger.concentration else None

    def sustains_due(self, creature: Creature) -> list[CastingInfo]:
        """The castings that a creature may pay for now."""
        can_pay = self._runtime.view.can_pay
        due = self.actions._due(creature)
        return [
            self._info(c) for c in due if c.entry.sustain_cost and can_pay(creature, c.entry.sustain_cost.action_type)
        ]

    def has_flag(self, creature: Creature, flag: str) -> bool:
        """Whether a creature bears a flag."""
        return self._runtime.view.has_flag(creature, flag)

    def armor_class(self, creature: Creature, base: int) -> int:
        """A creature's armor class, with what castings add to `base`."""
        return self._runtime.view.stat(creature, "ac", base)

    def speed(self, creature: Creature, base: int, at: Place | None = None) -> int:
        """A creature's speed where it stands, or `at` a place, after conditions, castings and zones."""
        view, zones = self._runtime.view, self._runtime.zones
        if not view.immobilizing.isdisjoint(view.conditions(creature)):
            return 0
        speed = max(view.stat(creature, "speed", base), 0) if creature in view.ledger.grants else base
        if not (zones.fixed or zones.auras):
            return speed
        if around := zones.at(creature, view.position(creature) if at is None else at):
            speed >>= len({c.entry.id for c in around if c.entry.zone and c.entry.zone.halves_speed})
        return speed

    def step_cost(self, creature: Creature, place: Place, *, difficult: bool = False) -> int:
        """The feet that walking onto a place costs, given whether the host's own ground there is difficult."""
        view, zones = self._runtime.view, self._runtime.zones
        if not difficult and (zones.fixed or zones.auras) and (around := zones.at(creature, place)):
            difficult = any(c.entry.zone and c.entry.zone.difficult for c in around)
        return 5 + 5 * difficult + 5 * ("prone" in view.conditions(creature))

    def copy(self, world: World, *, dice: DiceSource | None = None) -> Self:
        """An engine in the same state, between acts, for a copy of the world. It has none of the receivers."""
        source = self._between_acts("copied")
        return self._copy(world, dice or SeededDice(), source)

    def _copy(self, world: World, dice: DiceSource, source: Runtime) -> Self:
        other = type(self).__new__(type(self))
        other._assemble(world, source.capabilities, source.library, source.view.settings, dice, source.ledger.copy())
        runtime = other._runtime
        runtime.host_resolves, runtime.explain = source.host_resolves, source.explain
        runtime.bus.last_id = source.bus.last_id
        runtime.zones.copy_from(source.zones)
        runtime.subscriptions.copy_from(source.subscriptions)
        return other

    def to_json(self) -> dict[str, Any]:
        """The engine's part of a saved game, between acts, as JSON. It holds the content and the settings."""
        from triggers.engine import snapshot  # most runs never save, and its models take time to build

        return snapshot.dump(self._between_acts("saved"))

    @classmethod
    def from_json(
        cls,
        world: World,
        saved: Mapping[str, Any],
        *,
        dice: DiceSource | None = None,
        host_resolves: Collection[Literal["attack", "save", "damage", "move"]] = (),
        vocabulary: Vocabulary | None = None,
        place: Callable[[Any], Place] = lambda saved: saved,
        explain: bool = False,
    ) -> Self:
        """The engine that `to_json` described, for a world in the state that it had then.

        `place` rebuilds one of the host's places from a string, number or plain tuple. Raises `ContentError`.
        """
        from triggers.engine import snapshot

        state = snapshot.read(
            snapshot.SavedEngine,
            Document.of(dict(saved) if isinstance(saved, Mapping) else saved, "<saved>"),
            vocabulary,
        )
        engine = cls._restore(world, state, dice or SeededDice(), host_resolves, vocabulary, place)
        engine._runtime.explain = explain
        return engine

    @classmethod
    def _restore(
        cls,
        world: World,
        state: "SavedEngine",
        dice: DiceSource,
        host_resolves: Collection[str],
        vocabulary: Vocabulary | None,
        place: Callable[[Any], Place],
    ) -> Self:
        from triggers.engine import snapshot

        has, library = capabilities(world), Library(state.content, vocabulary)
        require(world, has, library.values(), host_resolves)
        engine = cls.__new__(cls)
        engine._assemble(world, has, library, state.settings, dice, Ledger())
        engine._runtime.host_resolves = frozenset(host_resolves)
        snapshot.fill(engine._runtime, state, place)
        return engine

    def _between_acts(self, verb: str) -> Runtime:
        if self._runtime.open:
            raise HostError(f"An engine can only be {verb} between acts. Finish or abandon the one in progress.")
        return self._runtime

    def _info(self, casting: Casting) -> CastingInfo:
        facts = casting.owner, casting.targets, casting.slot, dict(self._runtime.castings.keeper(casting).counters)
        return CastingInfo(casting.id, casting.entry.id, *facts, self._runtime.zones.shape(casting))

    def __repr__(self) -> str:
        return f"<Engine with {len(self.library)} spells and features, and {len(self.castings())} castings>"
