"""Playing plans until each effect has fired, and keeping those that showed something as rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from triggers import events
from triggers.combat.squares import distance
from triggers.content.effect import Effect
from triggers.content.english import moment_phrase
from triggers.content.library import Library
from triggers.content.spell import Entry, Feature, Spell
from triggers.content.triggers.casting import OnEnd
from triggers.content.triggers.movement import Movement
from triggers.trial import cases
from triggers.trial.plans import ALLY, DUMMIES, FOE, OWNER, SECOND_FOE, Json, Plan, beat, having
from triggers.trial.stage import LEVEL, Stage, Stuck
from triggers.wording import spoken

_PLAYS = 260
"""How many plans are tried for one entry in all. It is a count, so that every machine finds the same rows."""
_PLAYS_AN_EFFECT = 70
_FALSE_STARTS = 8
_CHANCES = 8
"""How many `chance` steps of one plan are loaded. Each takes one more play."""


@dataclass(frozen=True)
class Row:
    """One case as it went. The figures are of its last beat alone, and of what this entry did in it."""

    case: str
    damage: float
    hurt: dict[str, float]
    """The same damage, by the dummy that took it."""
    healing: float
    fired: tuple[int, ...]
    """The effects that fired, by their place in the file."""
    left: dict[str, list[str]]
    """What is on each dummy afterwards that was not at first."""
    scenario: Json = field(repr=False)

    def to_json(self) -> Json:
        """All but its scenario."""
        return {key: value for key, value in vars(self).items() if key != "scenario"}


@dataclass(frozen=True)
class Unfired:
    """An effect that no plan made fire."""

    effect: int
    trigger: str
    reason: str


@dataclass(frozen=True)
class Trial:
    """All that came of trying one entry."""

    entry: Entry
    rows: list[Row]
    unfired: list[Unfired]


def try_out(entry: Entry, library: Library, level: int = LEVEL, rules: str = "5e") -> Trial:
    """Try an entry that is in a library, or is bundled, with an owner of some level, under a preset."""
    return _Search(entry, library, level, rules).run()


class _Search:
    def __init__(self, entry: Entry, library: Library, level: int, rules: str) -> None:
        self.entry, self.library, self.level, self.rules = entry, library, level, Plan(rules={"preset": rules})
        self.rows: list[Row] = []
        self.fired: set[int] = set()
        self.found: dict[int, Plan] = {}
        """For each effect, what was done after the start to make it fire."""
        self.reasons: dict[int, str] = {}
        self.target = cases.target_of(entry)
        self.stuck = ""
        self.plays = 0

    def run(self) -> Trial:
        entry = self.entry
        start = self._start()
        if start is not None:
            self.target = start.aim or self.target
            self._first_rows(start)
            # What one effect leaves may be what another waits for, so those that fail get a second go.
            for is_second_go in False, True:
                for index, effect in enumerate(entry.effects):
                    if index not in (self.fired if is_second_go or effect.on_cast else ()):
                        self._look_for(index, effect, start, is_second_go)
            self._last_rows(start)
        why = f"it could not be started: {self.stuck or 'it was never offered'}" if start is None else ""
        unfired = [
            Unfired(index, effect.trigger.type, why or self.reasons.get(index, "nothing that was tried set it off"))
            for index, effect in enumerate(entry.effects)
            if index not in self.fired
        ]
        return Trial(entry, self.rows, unfired)

    def _play(self, plan: Plan, *, high: bool = False, writes: bool = False) -> Stage | None:
        self.plays += 1
        plan, chances = self.rules.then(plan), list[int]()
        for again in range(_CHANCES, -1, -1):
            stage = Stage(self.entry, self.library, plan, self.level, high=high, writes=writes, chances=chances)
            try:
                stage.play(plan)
            except Stuck as stuck:
                self.stuck = str(stuck)
                if not (stage.unloaded and again):
                    return None
            if not stage.unloaded:
                break
            chances = [*chances, *stage.unloaded]
        return stage

    def _start(self) -> Plan | None:
        """The first way to set the entry going on which it takes hold, or else the first that is accepted."""
        entry, accepted = self.entry, list[Plan]()
        is_lasting = entry.duration.type != "instantaneous"
        for plan in islice(cases.starts(entry), _PLAYS_AN_EFFECT):
            stage = self._play(plan)
            if stage is None or (
                isinstance(entry, Spell) and not any(getattr(e, "spell", "") == entry.id for e in stage.events)
            ):
                continue
            if (
                any(casting.source == entry.id for casting in stage.combat.castings())
                if is_lasting
                else _fired(stage, 0)
            ):
                return plan
            accepted.append(plan)
            if not plan.beats or len(accepted) == _FALSE_STARTS:
                break
        return next(iter(accepted), None)

    def _first_rows(self, start: Plan) -> None:
        entry, target = self.entry, self.target
        for case, plan in cases.outcomes(entry.first_steps, start) if start.beats else ():
            self._add(case or ("cast" if isinstance(entry, Spell) else "used"), plan)
        if not start.beats or getattr(entry, "cast_on", None):
            return
        self._branch_rows(start)
        if entry.has_many_targets or any(
            getattr(step, "who", None) in ("zone", "selected") for step in entry.first_steps
        ):
            pair = (ALLY, OWNER) if target == ALLY else (FOE, SECOND_FOE)
            is_upcast = entry.targets.limit(self.level, 0) < 2 and entry.targets.per_slot
            self._add("two targets", cases.command(entry, *pair, slot=entry.level + 1 if is_upcast else 0))
        if 0 < entry.level < 9:
            self._add(f"slot {entry.level + 1}", cases.command(entry, target, slot=entry.level + 1))
        if self.level < 17 and any(getattr(step, "at_level", None) for step in (entry.targets, *entry.first_steps)):
            self._add("level 17", having(OWNER, "level", 17).then(start))

    def _branch_rows(self, start: Plan) -> None:
        """For each `if` of the first effects, a row in which it goes the other way than in the first row."""
        usual = (self.rows[0].hurt, self.rows[0].healing, self.rows[0].left) if self.rows else None
        for case, plans in islice(cases.branches(self.entry, start), 6):
            for plan in islice(plans, 6):
                if self._add(case, plan):
                    if (self.rows[-1].hurt, self.rows[-1].healing, self.rows[-1].left) != usual:
                        break
                    self.rows.pop()

    def _last_rows(self, start: Plan) -> None:
        entry = self.entry
        trigger = next((effect.trigger for effect in entry.effects if isinstance(effect.trigger, Movement)), None)
        for kind, mode in (("willing", "walk"), ("forced", "slide")) if trigger else ():
            assert trigger is not None
            plain = trigger.model_copy(update={"movement_type": kind, "modes": [mode]})
            for plan in islice(cases.provocations(entry, plain, None, self.target), 2):
                if self._add(f"{kind} move", start.then(plan)):
                    break
        if entry.duration.type != "instantaneous" and not any(isinstance(e.trigger, OnEnd) for e in entry.effects):
            dismissal = beat(lambda stage: stage.do(f"dismiss by: {OWNER} spell: {entry.id}"))
            self._add(f"the {entry.kind}'s end", start.then(dismissal))

    def _candidates(self, effect: Effect, start: Plan, is_second_go: bool) -> Iterator[tuple[Plan, Plan]]:
        """Each is a way to start, and what is done then."""
        entry, options = self.entry, cases.wanted_options(effect)
        start = start.with_luck(options=options) if options and start.beats else start
        if effect.on_cast:
            return ((plan, Plan()) for plan in cases.first_conditions(entry, effect, start) if not is_second_go)

        def provocations() -> Iterable[Plan]:
            return cases.provocations(entry, effect.trigger, effect.when, self.target)

        if not is_second_go:
            return ((start, plan) for plan in provocations())
        others = [plan for _, plan in islice(cases.outcomes(entry.first_steps, start), 1, None)] if start.beats else []
        next_round = beat(lambda stage: stage.do("end-turn")).then(beat(lambda stage: stage.turn_of(OWNER)))
        preludes = [plan for plan in self.found.values() if plan.beats]
        preludes += [
            again
            for plan in preludes
            for again in (plan.with_luck(save=19), plan.then(next_round), plan.then(*[plan] * 2))
        ]
        preludes.insert(0, next_round)
        if isinstance(entry, Feature) or not entry.cast_on:
            others += islice(cases.starts(entry), 1, 3)
            others += (plan for _, plans in islice(cases.branches(entry, start), 4) for plan in islice(plans, 1))
        return chain.from_iterable(
            chain(((other, plan) for other in others), ((start, prelude.then(plan)) for prelude in preludes))
            for plan in provocations()
        )

    def _look_for(self, index: int, effect: Effect, start: Plan, is_second_go: bool) -> None:
        for first, rest in islice(self._candidates(effect, start, is_second_go), _PLAYS_AN_EFFECT):
            if self.plays > _PLAYS:
                return
            stage = self._play(plan := first.then(rest))
            if stage and index in _fired(stage, 0 if is_second_go or effect.on_cast else stage.last_beat):
                self.found[index] = rest
                moment = moment_phrase(self.entry, effect)
                variants = (
                    [("", plan)] if effect.on_cast else cases.outcomes(cases.steps_of(effect), plan, effect.trigger)
                )
                for case, variant in variants:
                    self._add(f"{moment}: {case}" if case else moment, variant)
                return
            own = (
                s
                for s in (stage.silences if stage else ())
                if (s.source, s.trigger) == (self.entry.id, effect.trigger.type)
            )
            reasons = [silence.reason for silence in own if not silence.reason.startswith("it listens to")]
            if reasons or not stage:
                self.reasons.setdefault(index, reasons[-1] if reasons else self.stuck)

    def _add(self, case: str, plan: Plan) -> bool:
        """Add a row, unless its plan cannot be carried out."""
        low, high = self._play(plan, writes=True), self._play(plan, high=True)
        self.plays -= 2
        if low is None or not low.steps:
            return False
        hurt = {who: total / 2 for who, total in (_damage(low) + _damage(high or low)).items()}
        healing = (_healing(low) + _healing(high or low)) / 2
        self.fired.update(_fired(low, 0))
        scenario = {"name": f"{self.entry.name}: {case}", **low.scenario, "steps": low.steps}
        self.rows.append(Row(case, sum(hurt.values()), hurt, healing, _fired(low, low.last_beat), _left(low), scenario))
        return True


def _fired(stage: Stage, since: int) -> tuple[int, ...]:
    own = (e for e in stage.events[since:] if isinstance(e, events.TriggerFired) and e.source == stage.entry.id)
    return tuple(sorted({event.effect for event in own if event.actor == OWNER}))


def _damage(stage: Stage) -> Counter[str]:
    hurt = Counter[str]()
    for event in stage.events[stage.last_beat :]:
        if isinstance(event, events.DamageTaken):
            hurt[event.recipient] += sum(part.amount for part in event.parts if part.source == stage.entry.id)
    return hurt


def _healing(stage: Stage) -> int:
    return sum(event.amount for event in _done(stage) if isinstance(event, events.Healed))


def _done(stage: Stage) -> list[events.Event]:
    """What the entry's own steps did in the last beat."""
    last = stage.events[stage.last_beat :]
    own = {e.id for e in last if isinstance(e, events.TriggerFired) and e.source == stage.entry.id}
    return [event for event in last if event.cause in own]


def _left(stage: Stage) -> dict[str, list[str]]:
    left: dict[str, list[str]] = defaultdict(list)
    for key, value in stage.state().items():
        who, _, name = key.partition(".")
        before = stage.at_first.get(key)
        if isinstance(value, list):
            form = {"flags": spoken, "features": "using {}".format}.get(name, str)
            notes = [form(item) for item in value if item not in (before or ())]
        else:
            label = {
                "tempHp": "temporary hit points",
                "ac": "AC",
                "speed": "speed",
                "exhaustion": name,
                "maxHp": "maximum",
            }.get(name)
            notes = [f"{label} {value}"] if label else [value] if name == "state" else []
            notes = notes if value != before else []
        left[who] = left.get(who, []) + notes
    moved = Counter[str]()
    for step in (event for event in _done(stage) if isinstance(event, events.Moved)):
        moved[step.actor] += distance(step.origin, step.destination)
    for who, feet in moved.items():
        left[who].append(f"moved {feet} feet")
    for event in stage.events[stage.last_beat :]:
        if isinstance(event, events.DamageReduced) and event.source == stage.entry.id:
            left[event.actor].append("damage halved" if event.halved else f"{event.points} damage less")
        elif isinstance(event, events.FormChanged) and event.form:
            left[event.actor].append(f"the form of {event.form}")
        elif isinstance(event, events.PresenceChanged) and event.presence != "here":
            left[event.actor].append("off the map")
        elif isinstance(event, events.CreatureJoined) and event.actor not in DUMMIES:
            left[event.actor] = ["summoned"]
        elif isinstance(event, events.RollChanged) and event.source == stage.entry.id:
            change = event.outcome or event.roll_mode or f"{event.bonus - event.armor_class:+}"
            left[event.actor].append(f"roll: {change}")
    return {who: notes for who, notes in left.items() if notes}
