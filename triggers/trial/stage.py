"""A fight of dummies that plays a plan, and writes down what it did as a scenario."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from triggers import events
from triggers.combat.combat import Combat
from triggers.combat.squares import Square, distance, square_at
from triggers.content.encounter import Encounter
from triggers.content.errors import TriggersError
from triggers.content.library import Library
from triggers.content.loader import Setup, load_settings
from triggers.content.spell import Entry, Spell
from triggers.content.steps.rolls import Attack
from triggers.content.words import ABILITIES
from triggers.engine import Question
from triggers.scenarios.expectations import CREATURE_KEYS
from triggers.trial.plans import ALLY, DUMMIES, FOE, OWNER, SECOND_FOE, Json, Luck, Plan

LEVEL = 5
HIT_POINTS = 200
_HOME, _WIDTH, _HEIGHT = (10, 12), 60, 24
WALL = tuple(square_at(column, 3) for column in range(6, 15))
"""For tests of cover, a little way behind the owner."""
_WATCHED = (
    "hp",
    "tempHp",
    "ac",
    "at",
    "speed",
    "conditions",
    "effects",
    "flags",
    "features",
    "state",
    "exhaustion",
    "maxHp",
)
_DECLARED = events.AttackDeclared, events.SaveDeclared, events.CheckDeclared
_QUESTIONS = 200


class Stuck(Exception):
    """A plan could not be carried out."""


def dummies(entry: Entry, level: int) -> list[Json]:
    """The owner with an ally beside it, a foe as far off as suits the entry, and a second foe out of the way."""
    shape, (column, row) = entry.area or entry.zone, _HOME
    is_placed = shape and entry.aim == "place" and not entry.starts_at_owner(shape)
    feet = min(entry.range.feet, shape.size + 10 if shape and is_placed else 15, 150)
    away = column + max(feet // 5, 1)
    places = (column, row), (away, row), (column - 1, row + 1), (_WIDTH, _HEIGHT)
    found: list[Json] = [
        {
            "id": name, "team": "foes" if name in (FOE, SECOND_FOE) else "party", "at": square_at(*place),
            "hp": HIT_POINTS, "maxHp": 2 * HIT_POINTS, "ac": 15,
            "weapons": [
                {"id": "sword", "bonus": 7, "damage": "1d8+3", "damageType": "slashing"},
                {"id": "bow", "bonus": 7, "damage": "1d8+3", "damageType": "piercing", "range": 150},
            ],
        }
        for name, place in zip(DUMMIES, places, strict=True)
    ]  # fmt: skip
    found[0] |= {"level": level, "spellAttack": 7, "spellDc": 15, "spellModifier": 3}
    found[0] |= {"modifiers": dict.fromkeys(ABILITIES, 3), f"{entry.kind}s": [entry.id]}
    if entry.cost == "legendary":
        found[0]["legendaryActions"] = max(getattr(entry, "legendary_cost", None) or 0, 3)
    for name in dict.fromkeys(step.weapon for step in entry.steps if isinstance(step, Attack) and step.weapon):
        for dummy in found if name not in ("sword", "bow", "same") else ():
            dummy["weapons"].append(dummy["weapons"][0] | {"id": name, "range": 150, "reach": max(entry.range.feet, 5)})
    if entry.level or any(effect.slot for effect in entry.effects):
        found[0]["slots"] = {str(slot): 3 for slot in range(max(entry.level, 1), 10)}
    return found


class Stage:
    """With `high`, each die that is not loaded shows the upper of its two middle faces, and otherwise the lower.

    Only a stage that `writes` keeps its `steps`. `chances` says which dice, counted from 0, are of `chance` steps.
    """

    def __init__(
        self,
        entry: Entry,
        library: Library,
        plan: Plan,
        level: int,
        *,
        high: bool = False,
        writes: bool = False,
        chances: Collection[int] = (),
    ) -> None:
        self.entry, self._high, self._luck = entry, high, Luck()
        self._rolling: list[events.Deed] = []
        self._faces: dict[str, list[int]] = {}
        self._chances, self._rolled = chances, 0
        self.unloaded: list[int] = []
        """The first dice that turned out to be of a `chance` step, which shows only once they are rolled."""
        self._writes = writes
        self.steps: list[Json] = []
        self.events: list[events.Event] = []
        self.silences: list[events.Silence] = []
        self.last_beat = 0
        """Where the events of the last beat start."""
        self.scenario = _encounter(entry, plan, level)
        encounter = Encounter.model_validate(self.scenario, context=library.vocabulary)
        props = Library(item for item in encounter.content if isinstance(item, Spell))
        setup = Setup(encounter, load_settings(self.scenario["rules"]), library | props)
        self.combat = Combat(setup, dice=self, explain=True, history=False)
        self.combat.signals.on_event.connect(self._watch)
        self.events += self.combat.opening.events
        self._seen = self.state() if writes else {}
        self.at_first = dict(self._seen)
        """How the dummies stood, with the conditions that the referee gave them."""

    def play(self, plan: Plan) -> None:
        """Play the beats, or raise `Stuck`."""
        self._settle()
        for play, self._luck in plan.beats:
            self.last_beat = len(self.events)
            if any(dummy not in self.combat for dummy in DUMMIES):
                raise Stuck("a dummy has left the fight")
            play(self)

    def state(self) -> Json:
        """What a scenario could expect of each dummy."""
        return {f"{who}.{key}": CREATURE_KEYS[key](self.combat, who) for who in self.combat for key in _WATCHED}

    # Dice and questions

    def _watch(self, _: object, event: events.Event) -> None:
        if isinstance(event, events.CheckRolled) and event.ability is None and event.roll and not self.unloaded:
            dice = range(self._rolled - len(event.roll.faces), self._rolled)
            self.unloaded = [index for index in dice if index not in self._chances]
        if isinstance(event, _DECLARED):
            self._rolling.append(event)
        elif isinstance(event, events.AttackRolled | events.SaveRolled | events.CheckRolled):
            self._rolling = [declared for declared in self._rolling if declared.id != event.cause]

    def roll(self, sides: int, roller: object, /) -> int:
        """A loaded die."""
        luck, declared = self._luck, next((e for e in reversed(self._rolling) if e.actor == roller), None)
        self._rolled += 1
        if self._rolled - 1 in self._chances:
            face = sides if luck.chance else 1
        elif sides == 20 and declared:
            is_attack, is_kept = isinstance(declared, events.AttackDeclared), "concentration" in declared.tags  # type: ignore[attr-defined]
            face = luck.attack if is_attack else luck.concentration if is_kept else luck.save
            # Whoever starts a contest is as lucky as the other is not.
            face = (
                21 - face
                if isinstance(declared, events.CheckDeclared) and not declared.dc and roller == OWNER
                else face
            )
        else:
            face = sides // 2 + 1 if self._high else (sides + 1) // 2
        self._faces.setdefault(f"d{sides}", []).append(face)
        return face

    def _answer(self, question: Question) -> str:
        for option in question.options:
            if option.id in self._luck.options:
                return option.id
        if question.kind not in ("reaction", "offer"):
            return question.options[0].id
        own = (option.id for option in question.options if option.source == self.entry.id and question.who == OWNER)
        return next(own, "yes" if self._luck.strikes else "no")

    def _settle(self) -> None:
        for _ in range(_QUESTIONS):
            if (question := self.combat.question) is None:
                return
            self._step(f"answer {self._answer(question)}")
        raise Stuck("its questions never end")

    # What beats are made of

    def do(self, command: str) -> None:
        """Give a command, and answer its questions."""
        self._step(command)
        self._settle()

    def _step(self, command: str) -> None:
        self._faces = {}
        try:
            result = self.combat.do(command)
        except TriggersError as error:
            raise Stuck(str(error)) from None
        if result.refusal:
            raise Stuck(f'"{command}" is refused: {result.refusal.message}')
        self.events += result.events
        self.silences += result.silences
        if not self._writes:
            return
        before, self._seen = self._seen, self.state()
        expect = {key: value for key, value in self._seen.items() if before.get(key) != value}
        if command.startswith("condition") and not any(isinstance(e, events.TriggerFired) for e in result.events):
            self.at_first |= expect
        if any(isinstance(e, events.TriggerFired) and e.source == self.entry.id for e in result.events):
            expect["fired"] = [self.entry.id]
        if result.question:
            expect["asks"] = result.question.who
        parts = ("do", command), ("rolls", self._faces), ("expect", expect)
        self.steps.append({key: value for key, value in parts if value})

    def turn_of(self, who: str, *, fresh: bool = False) -> None:
        """Go on to a dummy's turn. With `fresh`, to one in which it has spent nothing."""
        creature = self.combat[who]
        if fresh and self.combat.active is creature and not (creature.action and creature.bonus_action):
            self.do("end-turn")
        for _ in self.combat:
            if self.combat.active is not creature:
                self.do("end-turn")
        if self.combat.active is not creature:
            raise Stuck(f"the {who} takes no turn")

    def free(self, squares: Iterable[Square], but: str | None = None) -> Iterator[Square]:
        """Those of some squares on which nobody stands, `but` for one dummy."""
        taken = {at for one in self.combat.creatures if one.id != but for at in one.squares} | self.combat.grid.blocked
        return (square for square in squares if square not in taken)

    def ring(self, center: Square, feet: int) -> list[Square]:
        """The free squares at some distance from another, those due east first."""
        found = (
            square for square in self.combat.grid.around(center, feet) if distance(center, square) == feet // 5 * 5
        )
        return sorted(self.free(found), key=lambda square: (abs(square.row - center.row), -square.column))

    def put(self, who: str, squares: Iterable[Square]) -> None:
        """Put a dummy on the first of some squares."""
        if (square := next(iter(squares), None)) is None:
            raise Stuck(f"there is no square for the {who}")
        self.do(f"place to: {who} at: {square}")

    def bring(self, who: str, other: str, feet: int = 5) -> None:
        """Have two dummies be within some feet of each other. The owner stays where it is."""
        who, other = (other, who) if who == OWNER else (who, other)
        if distance(self.combat[who].at, self.combat[other].at) > max(feet, 5):
            self.put(who, self.ring(self.combat[other].at, 5))

    def zone(self) -> set[Square]:
        """The squares of the entry's zone."""
        own = (casting for casting in self.combat.castings() if casting.source == self.entry.id)
        return {self.combat.grid.square(name) for casting in own for name in self.combat.zone_squares(casting)}

    def into_zone(self, who: str) -> None:
        """Have a dummy stand in the entry's zone."""
        if self.combat[who].at not in (zone := self.zone()):
            self.put(who, self.free(sorted(zone)))


def _encounter(entry: Entry, plan: Plan, level: int) -> Json:
    creatures = {creature["id"]: creature for creature in dummies(entry, level)}
    for who, key, value in plan.keys:
        holder: Any = creatures[who]
        if key.startswith("weapons."):
            for weapon in holder["weapons"]:
                _add(weapon, key.removeprefix("weapons."), value)
        else:
            _add(holder, key, value)
    for name in ALLY, FOE, SECOND_FOE:
        creatures[name].setdefault("reactions", "never")
    rules = {"rules": dict(plan.rules) if len(plan.rules) > 1 else plan.rules["preset"]}
    content = {"content": list(plan.props)} if plan.props else {}
    grid = {"width": _WIDTH, "height": _HEIGHT, "blocked": list(WALL)}
    return rules | content | {"map": grid, "creatures": list(creatures.values())}


def _add(holder: Json, key: str, value: Any) -> None:
    if isinstance(value, list):
        holder[key] = [*holder.get(key, ()), *(item for item in value if item not in holder.get(key, ()))]
    else:
        holder[key] = holder.get(key, {}) | value if isinstance(value, dict) else value
