"""For each trigger, the plans that may set it off, the likeliest first."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from triggers.combat.squares import Square, distance
from triggers.content.extents import Timed
from triggers.content.spell import Entry
from triggers.content.triggers import attacks, casting, health, movement, rolls, turns
from triggers.content.triggers.base import BaseTrigger, Filter
from triggers.content.words import SKILLS
from triggers.engine.tables import Table
from triggers.trial.plans import FOE, OWNER, Json, Plan, beat, having
from triggers.trial.stage import HIT_POINTS, Stage, Stuck

PROVOCATIONS: Table[Iterator[Plan]] = Table()
_LONGEST_WAIT = 10
"""In rounds."""
_STING = {"type": "damage", "dice": "10", "damageType": "fire"}


class Parts(NamedTuple):
    """Which dummy is listened to, and which takes the other side of the event."""

    entry: Entry
    trigger: BaseTrigger
    listened: str
    other: str

    @property
    def actor(self) -> str:
        return self.listened if self.trigger.listens_as == "actor" else self.other

    @property
    def recipient(self) -> str:
        return self.other if self.trigger.listens_as == "actor" else self.listened

    @property
    def filter(self) -> Filter:
        of = getattr(self.trigger, "of", None)
        return of if isinstance(of, Filter) else Filter.model_construct()


def in_position(parts: Parts) -> Plan:
    """Put the dummy listened to where its trigger's filter wants it."""

    def play(stage: Stage) -> None:
        if parts.filter.inside:
            stage.into_zone(parts.listened)
        if parts.filter.within is not None:
            stage.bring(parts.listened, OWNER, parts.filter.within)

    return beat(play)


def _prop(name: str, *steps: Json, **keys: Any) -> Json:
    head = {"id": f"prop-{name}", "name": f"Prop: {name}", "accept": ["not-fired"], "level": 0}
    head |= {"castingTime": {"unit": "action"}, "range": {"type": "ranged", "distance": 300}}
    effects = [{"trigger": {"type": "immediate"}, "do": list(steps)}]
    return head | {"duration": {"type": "instantaneous"}, **{k: v for k, v in keys.items() if v}, "effects": effects}


def _knowing(caster: str, prop: Json) -> Plan:
    slots = having(caster, "slots", {"1": 3}) if prop["level"] else Plan()
    return Plan(props=(prop,)).then(having(caster, "spells", [prop["id"]]), slots)


def with_a_cantrip() -> Plan:
    """Have the owner know something to cast."""
    return _knowing(OWNER, _prop("cantrip", _STING))


def _casts(caster: str, prop: Json, at: str, **luck: Any) -> Plan:
    numbers = Plan() if caster == OWNER else having(caster, "spellAttack", 7).then(having(caster, "spellDc", 15))
    cast = beat(lambda stage: stage.do(f"cast spell: {prop['id']} to: {at}"), **luck)
    return _knowing(caster, prop).then(numbers, _on_turn(caster), cast)


def _on_turn(who: str) -> Plan:
    return beat(lambda stage: stage.turn_of(who, fresh=True))


def _tags(tag: str | None, *given: str) -> list[str]:
    return [tag] if tag and tag not in given else []


def _says(command: str, **luck: Any) -> Plan:
    return beat(lambda stage: stage.do(command), **luck)


def _attack(attacker: str, defender: str, kind: attacks.AttackKind, **luck: Any) -> Iterator[Plan]:
    near = beat(lambda stage: stage.bring(attacker, defender))
    tags = _tags(kind.tag, "opportunity", "off_hand")
    if kind.source != "spell" and not kind.during_cast:
        weapon, armed = "bow" if kind.range == "ranged" else "sword", having(attacker, "weapons.tags", tags)
        near = beat(lambda stage: stage.bring(attacker, defender, 150)) if weapon == "bow" else near
        if kind.tag == "opportunity":
            yield near.then(_says(f"attack by: {attacker} opportunity to: {defender}", **luck))
            return
        first = _says(f"attack with: bow to: {defender}", attack=2) if kind.tag == "off_hand" else Plan()
        blow = _says(f"attack {'off-hand ' * bool(first.beats)}with: {weapon} to: {defender}", **luck)
        yield (armed if tags else Plan()).then(_on_turn(attacker), near, first, blow)
    using = f"{kind.range or 'ranged'}_{'weapon' if kind.source == 'weapon' else 'spell'}"
    prop = _prop("attack", {"type": "attack", "using": using, "onHit": [_STING]}, tags=tags)
    yield near.then(_casts(attacker, prop, defender, **luck))
    if kind.range is None and kind.tag is None:
        # An effect's own test may ask for what its trigger does not.
        for key, value in ("range", "ranged"), ("tag", "opportunity"):
            other = attacks.AttackKind.model_construct(source=kind.source, during_cast=kind.during_cast, range=None)
            yield next(_attack(attacker, defender, other.model_copy(update={key: value}), **luck))


@PROVOCATIONS
def _unknown(trigger: BaseTrigger, parts: Parts) -> Iterator[Plan]:
    return iter(())


@PROVOCATIONS
def _on_attack(trigger: attacks.Attacking, parts: Parts) -> Iterator[Plan]:
    face = 2 if isinstance(trigger, attacks.OnAttackMiss) else 20 if getattr(trigger, "critical", None) else 10
    yield from _attack(parts.actor, parts.recipient, trigger, attack=face)
    # Against a creature whose defenses the spell has raised, only a better roll hits.
    yield from _attack(parts.actor, parts.recipient, trigger, attack=19 if face == 10 else 1) if face < 20 else ()


@PROVOCATIONS
def _on_damage(trigger: health.Damaging, parts: Parts) -> Iterator[Plan]:
    kind, dealer, hurt = (trigger.damage_types or ["fire"])[0], parts.actor, parts.recipient
    is_halved = trigger.halved_by or trigger.saved is not None
    if not (trigger.source or trigger.tag or is_halved):
        yield _says(f"damage by: {dealer} to: {hurt} amount: 10 type: {kind}")
    if trigger.source != "spell" and not is_halved:
        typed = having(dealer, "weapons.damageType", kind) if trigger.damage_types else Plan()
        yield from map(
            typed.then, _attack(dealer, hurt, attacks.AttackKind.model_construct(tag=trigger.tag), attack=19)
        )
    sting = _STING | {"damageType": kind}
    save = {"type": "save", "ability": trigger.halved_by or "dexterity", "halfOnSuccess": True, "onFail": [sting]}
    prop = _prop("damage", save if is_halved else sting, tags=_tags(trigger.tag))
    yield _casts(dealer, prop, hurt, save=19 if trigger.saved else 2)


@PROVOCATIONS
def _on_drop(trigger: health.OnDrop, parts: Parts) -> Iterator[Plan]:
    def play(stage: Stage) -> None:
        creature = stage.combat[parts.actor]
        stage.do(f"damage by: {parts.recipient} to: {creature.id} amount: {creature.hp + creature.temp_hp} type: force")

    yield beat(play)
    weak = having(parts.actor, "hp", 1)
    yield from map(weak.then, _attack(parts.recipient, parts.actor, attacks.AttackKind.model_construct(), attack=19))
    yield weak.then(_says(f"damage by: {parts.recipient} to: {parts.actor} amount: 10 type: force", save=19))


@PROVOCATIONS
def _on_death(trigger: health.OnDeath, parts: Parts) -> Iterator[Plan]:
    return _on_drop(health.OnDrop.model_construct(), parts)


@PROVOCATIONS
def _on_condition(trigger: health.OnCondition, parts: Parts) -> Iterator[Plan]:
    for name in trigger.conditions or ["poisoned"]:
        yield from () if trigger.source else [_says(f"condition to: {parts.actor} add: {name}")]
        yield _casts(parts.recipient, _prop("condition", {"type": "condition", "condition": name}), parts.actor)


@PROVOCATIONS
def _on_test(trigger: rolls.Testing, parts: Parts) -> Iterator[Plan]:
    face = 19 if trigger.outcome == "success" else 2
    if trigger.tag == "concentration":
        held = {"type": "timed", "value": 1, "unit": "minute", "concentration": True}
        focus = _casts(parts.actor, _prop("focus", {"type": "temp_hp", "dice": "1"}, duration=held), parts.actor)
        yield focus.then(_says(f"damage by: {parts.recipient} to: {parts.actor} amount: 10", concentration=face))
        return
    if "death" in (trigger.tag, *(trigger.abilities or ())):
        dying = Plan(rules={"dying": True}).then(having(parts.actor, "deathSaves", True))
        fall = _says(f"damage by: {parts.recipient} to: {parts.actor} amount: {HIT_POINTS} type: force")
        yield dying.then(fall, next(_on_turn_start(turns.TurnStart.model_construct(), parts)).with_luck(save=face))
        return
    how = {"skills": [trigger.tag]} if trigger.tag in SKILLS else {"ability": (trigger.abilities or ["wisdom"])[0]}
    test = {"type": trigger.answers[0], **how, "onFail": [_STING]}
    tags = [*_tags(trigger.tag, "spell"), *(getattr(trigger, "against", None) or ())]
    for one in (face, 1) if trigger.timing == "after" and face == 2 else (face,):
        yield _casts(parts.recipient, _prop(trigger.answers[0], test, tags=tags), parts.actor, save=one)


@PROVOCATIONS
def _on_cast(trigger: casting.OnTargetCast, parts: Parts) -> Iterator[Plan]:
    steps: dict[str, Json] = {
        "heal": {"type": "heal", "dice": "10"},
        "attack": {"type": "attack", "using": "ranged_spell", "onHit": [_STING]},
    }
    step, area = steps.get((trigger.does or ["harm"])[0], _STING), {"size": 0} if trigger.area else None
    touch = {"type": "touch"} if trigger.touch else None
    time = {"unit": "bonus_action"} if trigger.cost == "bonus_action" else None
    prop = _prop("spell", step, level=1, area=area, tags=_tags(trigger.tag), range=touch, castingTime=time)
    near = beat(lambda stage: stage.bring(parts.actor, parts.recipient)) if touch else Plan()
    yield near.then(_casts(parts.actor, prop, parts.recipient))
    if not trigger.does:
        yield _casts(parts.actor, _prop("boon", steps["heal"], area=area, tags=_tags(trigger.tag)), parts.recipient)


def _moves(mover: str, other: str, trigger: movement.Movement, find: Any) -> Iterator[Plan]:
    """Each way in which a trigger lets a dummy go between two squares, which `find` picks on the stage."""
    modes = trigger.modes or ["walk", "slide", "teleport"]

    def moving(mode: str, by: str) -> Plan:
        def take_place(stage: Stage) -> None:
            if by == mover and mode == "walk":
                stage.turn_of(mover)
            start, end = find(stage)
            if start != stage.combat[mover].at:
                stage.put(mover, [start])
            if mode == "slide":
                behind = stage.combat.grid.beside(start, start.column - end.column, start.row - end.row)
                if behind != stage.combat[by].at:
                    stage.put(by, [behind] if behind else ())
            goal.append(end)

        goal: list[Square] = []
        says = {"walk": "move to: {}", "slide": f"push by: {by} to: {mover} feet: 5"}
        command = says.get(mode, f"teleport by: {by} to: {mover} at: {{}}")
        return beat(take_place).then(beat(lambda stage: stage.do(command.format(goal[-1]))))

    for mode in modes:
        if trigger.movement_type != "forced" and mode != "slide":
            yield moving(mode, mover)
        if trigger.movement_type != "willing" and mode != "walk":
            yield moving(mode, other)


def _first(pairs: Iterator[tuple[Square, Square]]) -> tuple[Square, Square]:
    if (pair := next(pairs, None)) is None:
        raise Stuck("there is no room for such a step")
    return pair


@PROVOCATIONS
def _on_move(trigger: movement.OnTargetMove, parts: Parts) -> Iterator[Plan]:
    mover, wanted = parts.actor, parts.filter

    def find(stage: Stage) -> tuple[Square, Square]:
        here, center = stage.combat[mover].at, stage.combat[FOE if mover == OWNER else OWNER].at
        starts: Sequence[Square] = [here]
        if wanted.leaves or wanted.enters:
            feet = 5 if wanted.leaves else 10
            starts = [here] if distance(here, center) == feet else stage.ring(center, feet)
        zone, sign = stage.zone() if wanted.inside else None, 1 if wanted.enters else -1
        pairs = ((a, b) for a in starts for b in sorted(stage.ring(a, 5), key=lambda b: sign * distance(b, center)))
        return _first((a, b) for a, b in pairs if zone is None or b in zone)

    armed = having(OWNER, "weapons.tags", [wanted.weapon_tag]) if wanted.weapon_tag else Plan()
    return map(armed.then, _moves(mover, parts.other, trigger, find))


@PROVOCATIONS
def _on_crossing(trigger: movement.Crossing, parts: Parts) -> Iterator[Plan]:
    def find(stage: Stage) -> tuple[Square, Square]:
        zone = stage.zone()
        beside = stage.combat.grid.beside
        edge = (a for a in zone if any((b := beside(a, way, 0)) and b not in zone for way in (-1, 1)))
        starts = stage.free(sorted(edge), parts.actor)
        pairs = ((a, b) for a in starts for b in stage.ring(a, 5) if b not in zone and b.row == a.row)
        inside, outside = _first(pairs)
        return (outside, inside) if isinstance(trigger, movement.OnEnterArea) else (inside, outside)

    return _moves(parts.actor, parts.other, trigger, find)


@PROVOCATIONS
def _on_opportunity(trigger: movement.OnOpportunity, parts: Parts) -> Iterator[Plan]:
    leaving = movement.OnTargetMove.model_construct(of=Filter.model_construct(leaves="reach"), modes=["walk"])
    return map(with_a_cantrip().then, _on_move(leaving, Parts(parts.entry, leaving, FOE, OWNER)))


@PROVOCATIONS
def _on_turn_start(trigger: turns.TurnStart, parts: Parts) -> Iterator[Plan]:
    def just_before(stage: Stage) -> None:
        order = list(stage.combat)
        stage.turn_of(order[order.index(parts.actor) - 1])

    yield beat(just_before).then(_says("end-turn"))


@PROVOCATIONS
def _on_turn_end(trigger: turns.TurnEnd, parts: Parts) -> Iterator[Plan]:
    yield beat(lambda stage: stage.turn_of(parts.actor)).then(_says("end-turn"))


def _aims(verb: str, parts: Parts) -> Iterator[Plan]:
    """A command aimed at the other dummy, at nothing, and at the other dummy's square."""
    if verb.startswith("use"):
        yield beat(lambda stage: stage.bring(parts.other, parts.actor)).then(_says(f"{verb} to: {parts.other}"))
    if parts.entry.zone:
        yield beat(lambda stage: stage.do(f"{verb} at: {stage.combat[FOE].at}"))
    yield _says(verb)


@PROVOCATIONS
def _on_use(trigger: casting.OnUse, parts: Parts) -> Iterator[Plan]:
    return map(_on_turn(parts.actor).then, _aims(f"use {parts.entry.id}", parts))


@PROVOCATIONS
def _on_sustain(trigger: casting.OnCasterAction, parts: Parts) -> Iterator[Plan]:
    return map(_says("end-turn").then(_on_turn(OWNER)).then, _aims("sustain", parts))


@PROVOCATIONS
def _on_end(trigger: casting.OnEnd, parts: Parts) -> Iterator[Plan]:
    entry, reasons = parts.entry, trigger.reasons

    def wait(stage: Stage) -> None:
        while any(casting.source == entry.id for casting in stage.combat.castings()):
            if stage.combat.round > _LONGEST_WAIT + 2:
                raise Stuck(f"it lasts more than {_LONGEST_WAIT} rounds")
            stage.do("end-turn")

    if not reasons or "dismissed" in reasons:
        yield _says(f"dismiss by: {OWNER} spell: {entry.id}")
    if entry.duration.concentration and (not reasons or "concentration" in reasons):
        yield _says(f"damage by: {FOE} to: {OWNER} amount: 10", concentration=1)
    if (isinstance(entry.duration, Timed) and entry.duration.rounds <= _LONGEST_WAIT) or entry.sustain_cost:
        yield beat(wait, save=2)
    yield beat(lambda stage: None)
