"""What must hold in any fight, whatever is played. A `Table` checks it around each input."""

import dataclasses
import json
import signal
import tempfile
import warnings
from collections import Counter
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from random_player import UNDO, Player

from triggers import Combat, Narrator, Refusal, TriggerLoopError, commands, events, read_log, to_json, write_log
from triggers.combat.parser import parse
from triggers.combat.squares import body, gap
from triggers.memo import once_each

MOST_QUESTIONS = 5_000
CPU_SECONDS = 30


class Broken(AssertionError):
    """An invariant does not hold."""


def hold(invariant, holds, *details):
    if not holds:
        raise Broken(" ".join([f"{invariant}:", *map(str, details)]))


def same(invariant, one, other):
    if one != other:
        raise Broken(f"{invariant}: {difference(one, other)}")


def difference(one, other, path=""):
    """The first place at which two values differ."""
    if isinstance(one, list) and isinstance(other, list):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict):
        key = next(key for key in (*one, *other) if one.get(key, ...) != other.get(key, ...))
        return difference(one.get(key, "nothing"), other.get(key, "nothing"), f"{path}/{key}")
    return f"{path} is {one!r:.300} against {other!r:.300}"


@contextmanager
def no_hang(seconds=CPU_SECONDS):
    """Turn a hang into a failure. It counts processor time, so a busy machine does not set it off."""
    if not hasattr(signal, "setitimer"):
        yield
        return
    handler = signal.signal(signal.SIGVTALRM, lambda *_: hold("no hang", False, f"{seconds} s were not enough"))
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)


class PlayersRoll:
    """Dice that turn each d20 into a question. The others have no memory, so undo and saves keep their future."""

    asks_all = False

    def roll(self, sides, roller):
        return None if sides == 20 or self.asks_all else (sides + 1) // 2


class Table:
    """A fight under watch. With the seed `None`, the players roll."""

    def __init__(self, encounter, seed):
        self.encounter, self.seed, self.inputs = encounter, seed, []
        self.dice = PlayersRoll() if seed is None else None
        self.combat = Combat(encounter, seed=seed, dice=self.dice, explain=bool(seed and seed % 2))
        self.counts = Counter()
        self.fired = set()
        self._past = []
        """For each command that can be undone: the state before it, if that was taken, and its inputs."""
        self._state = self._seen = None
        self._leaving = set()
        self._squeezed = set()
        """Those who have come to share a square when the map had no free one."""
        self._shadow = self._reloaded()
        """Gets every input too. It never explains, and is reloaded only when it has to be, which is cheap."""

    def _reloaded(self):
        return Combat.load(json.loads(json.dumps(self.state)), dice=self.dice)

    @property
    def state(self):
        """The save, which is kept until the next input."""
        if self._state is None:
            self._state = self.combat.to_json()
        return self._state

    def play(self, given, thorough=True):
        """Give one input. Without `thorough`, leave out the checks that copy or save the fight."""
        self.inputs.append(given)
        self.counts["thorough"] += thorough
        seen = self._seen
        if given == UNDO:
            self._undo()
        else:
            do = self._do_thoroughly if thorough else self._do
            with self._taken_back_on_a_loop():
                do(given)
        if self._seen is None or self._seen is not seen:
            check_resources(self.combat, self._squeezed)

    def _may_loop(self):
        """An encounter's own content may loop, but the bundled library may not."""
        return suppress(TriggerLoopError) if self.encounter.get("content") else nullcontext()

    @contextmanager
    def _taken_back_on_a_loop(self):
        """If the block loops, and may, the fight must be as it was before the whole command."""
        state, answering = self._state, self.combat.question is not None
        with self._may_loop():
            yield
            return
        self.counts["loops"] += 1
        if answering:
            state = self._past.pop()[0] if self._past else None
        self._state = self._seen = None
        if state:
            same("a loop is taken back", state, self.state)
        self._shadow = self._reloaded()

    def _do(self, command):
        combat, answering = self.combat, self.combat.question is not None
        before, logged = self._seen or visible(combat), len(combat.events)
        self._seen = None
        state, self._state = self._state, None
        result = combat.do(command)
        self.counts["refused" if result.refused else "answers" if answering else "commands"] += 1
        same("a reloaded save stays equal", outcome(result), outcome(self._shadow.do(command)))
        if result.refused:
            same(
                "a refusal changes nothing",
                [before, logged, []],
                [visible(combat), len(combat.events), [*result.events]],
            )
            self._seen = before
            return result
        if not answering:
            self._past.append((state, []))
        if self._past:
            self._past[-1][1].append(command)
            hold("no hang", len(self._past[-1][1]) < MOST_QUESTIONS, "the questions do not end")
        self._seen = visible(combat)
        leaving = self._leaving if answering else set()
        self._leaving = check_events_tell_all(before, result.events, self._seen, bool(result.question), leaving)
        self.fired.update((e.source, e.effect) for e in result.events if type(e) is events.TriggerFired)
        return result

    def _do_thoroughly(self, command):
        combat, before = self.combat, self.state
        same("a reloaded save stays equal", before, self._shadow.to_json())
        self._shadow, copy = self._reloaded(), combat.copy(dice=self.dice)
        twins = {"a reloaded save stays equal": self._shadow, "a copy stays equal": copy}
        for invariant, twin in twins.items():
            same(invariant, [before, asked(combat.question)], [twin.to_json(), asked(twin.question)])
        with self._may_loop():
            self._check_options(command)
        foreseen = combat.check(command)
        if isinstance(command, commands.Move) and command.by in (None, combat.active.id):
            with self._may_loop():
                self._check_move(command)
        with self._may_loop():
            in_turn = self._check_export, lambda: self._check_view(command), self._check_saved_undo
            in_turn[self.counts["thorough"] % len(in_turn)]()
        copied = None
        with self._may_loop():
            copied = outcome(copy.do(command))
        same("looking ahead changes nothing", before, combat.to_json())

        result = self._do(command)
        same("check agrees with do", foreseen and foreseen.code, result.refused)
        check_narration(result.events, result.silences)
        if result.refused:
            same("a refusal changes nothing", before, self.state)
        same("a copy stays equal", outcome(result), copied)
        for invariant, twin in twins.items():
            same(invariant, self.state, twin.to_json())
        if result and self._past and not combat.question:
            check_nothing_left(self._past[-1][0], self.state, combat)
        if result and self._past:
            self._undo_and_redo(result)

    def _check_options(self, command):
        """Each option is put to `check`, and one of them, another each time, is carried out on a copy."""
        combat, options = self.combat, self.combat.options()
        hold("there is always an option", options or self.state["over"])
        for option in options:
            hold("every option is accepted", combat.check(option) is None, option)
        if options:
            option = options[len(self.inputs) % len(options)]
            hold("every option is accepted", combat.copy(dice=self.dice).do(str(option)), option)
        for typed in options if isinstance(command, str) else (*options, command):
            same("a command survives its text", repr(typed).lower(), repr(parse(str(typed))).lower())

    def _someone(self):
        """Another creature each time."""
        return self.combat.creatures[len(self.inputs) % len(self.combat.creatures)]

    def _check_export(self):
        """The export starts another fight, from which it comes out as it went in."""
        invariant, creature = "an export goes on to the next fight", self._someone()
        try:
            exported = json.loads(json.dumps(self.combat.export(creature.id)))
        except Refusal:
            summoned = {grant["holder"] for grant in self.state["engine"]["grants"] if grant["kind"] == "summoned"}
            hold(invariant, self.combat.question or creature.id in summoned, creature, "is refused")
            return
        # A bystander has the first turn, or the creature's own would begin with a death save or a recharge.
        bystander = {"id": "bystander", "team": "none", "at": "Z26", "hp": 1, "ac": 1, "initiative": 99}
        keys = {key: self.encounter[key] for key in ("rules", "content") if key in self.encounter}
        keys |= {"map": {"width": 26, "height": 26}, "creatures": [bystander, exported]}
        same(invariant, exported, Combat(keys, seed=0).export(creature.id))

    def _check_view(self, command):
        """A team watches the command on a copy. What it is shown can be told, and holds no other team's numbers."""
        combat = self.combat.copy(dice=self.dice)
        team = self._someone().team
        if team.endswith(" alone"):
            return
        with suppress(Refusal):  # all of that team may be under another's control
            view = combat.view(team)
            result = view.of(combat.do(command))
            own = {c["creature"]["id"] for c in combat.to_json()["combatants"] if c["creature"]["team"] == team}
            own |= {c.id for c in combat.creatures if c.team == team}
            for seen in view.creatures:
                same("a view has only its own numbers", seen.hp, combat[seen.id].hp if seen.id in own else None)
            check_narration(result.events, ())
            json.dumps(to_json([result.events, view.question, [casting.id for casting in view.castings()]]))
            if options := view.options():
                answer = view.do(option := options[len(self.inputs) % len(options)])
                hold("a view's options are accepted", answer or "unseen" in answer.refusal.message, option, answer)

    def _check_saved_undo(self):
        """A save that keeps some commands loads as the same fight, and takes them back as this one would."""
        invariant, depth = "undo survives a save", min(3, len(self._past))
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            loaded = Combat.load(json.loads(json.dumps(self.combat.to_json(undo=3))), dice=self.dice)
        same(invariant, self.state, loaded.to_json())
        for state, inputs in self._past[: -depth - 1 : -1]:
            hold(invariant, loaded.undo() is not None, inputs)
            if state:
                same(invariant, state, loaded.to_json())

    def _undo(self):
        state, _ = self._past.pop() if self._past else (self._state, None)
        self.combat.undo()
        self._state = self._seen = None
        self.counts["undone"] += 1
        if state:
            same("undo restores the state", state, self.state)
        if self._shadow.undo() is None:
            self._shadow = self._reloaded()

    def _undo_and_redo(self, result):
        combat, (state, inputs), log = self.combat, self._past[-1], list(self.combat.events)
        hold("undo restores the state", combat.undo() is not None, "there was nothing to undo")
        if state:
            same("undo restores the state", state, combat.to_json())
        again = [combat.do(command) for command in inputs][-1]
        same("undo restores the future", [outcome(result), self.state], [outcome(again), combat.to_json()])
        same("undo restores the log", log, list(combat.events))

    def _check_move(self, move):
        combat = self.combat
        preview = combat.preview(move)
        same("a preview changes nothing", self.state, combat.to_json())
        if combat.question or self.state["over"]:
            return
        whole = combat.copy(dice=self.dice)
        result = take_offers(whole, move)
        same("a preview agrees with the move", preview.refused, result.refused)
        if result and preview.path:
            self.counts["moves"] += 1
            check_preview(preview, whole, result.move)
            check_split(preview.path, whole, combat.copy(dice=self.dice))

    def finish(self):
        """Check the whole log, that what is timed runs out, and that ending the fight ends all that was cast."""
        told = list(self.combat.events)
        check_narration(told, ())
        with tempfile.TemporaryDirectory() as folder:
            write_log(told, Path(folder, "log.jsonl"))
            same("events survive JSON", told, read_log(Path(folder, "log.jsonl")))
        self._settle()
        self._check_time_passes()
        if self.counts["loops"]:
            return  # a loop may bar the only way on
        self.play(commands.EndFight())
        left = [casting for casting in self.state["engine"]["castings"] if "profile" in casting]
        hold("an ended casting leaves nothing", not left, left)
        summoned = [grant for grant in self.state["engine"]["grants"] if grant["kind"] == "summoned"]
        hold("an ended casting leaves nothing", not summoned, summoned)

    def _settle(self):
        while (question := self.combat.question) and not self.counts["loops"]:
            self.play(commands.Answer("no" if question.can_decline else question.options[0].id), thorough=False)

    def _check_time_passes(self):
        def short_timers():
            return {(t.get("casting"), t["grant"]) for t in self.state["engine"]["timers"] if t["left"] <= 2}

        timers, last_round = short_timers(), self.combat.round + 3
        while timers and self.combat.round < last_round and not self.counts["loops"]:
            self.play(commands.EndTurn(), thorough=False)
            self._settle()
        stuck = timers & short_timers()
        hold("what is timed runs out", not stuck or self.counts["loops"], stuck)

    def reproduction(self):
        """A program that plays the fight again, from this folder."""
        return (
            "from invariants import Table, replay\n"
            f"replay(Table({self.encounter!r}, {self.seed!r}), {json.dumps(list(map(str, self.inputs)), indent=1)})"
        )


def play_at_random(table, rng, inputs, thorough=1.0):
    """Give a number of random inputs, with the dear checks around a share of them."""
    player = Player(rng, table.combat)
    with watched(table):
        for _ in range(inputs):
            table.play(player.next(), rng.random() < thorough)


@contextmanager
def watched(table):
    """Stop a hang, and add the reproduction to any failure."""
    try:
        with no_hang():
            yield
    except Exception as error:
        error.add_note(table.reproduction())
        raise


def replay(table, inputs):
    """Play inputs given as text, with every check."""
    for text in inputs:
        table.play(text if text == UNDO or table.combat.check(text) else parse(text))


def asked(question):
    """A question, less the default of a physical roll, which is meant to be unforeseeable."""
    return dataclasses.replace(question, default="") if question and question.kind == "roll" else question


def outcome(result):
    return {
        "refused": result.refused,
        "events": list(result.events),
        "asks": asked(result.question),
        "move": result.move and (result.move.destination, result.move.used, result.move.left, result.move.stopped),
    }


@once_each
def attacks_by_itself(entry):
    return any(getattr(step, "alone", None) for step in entry.steps)


def visible(combat):
    """What a player can see, cheaply. The `aided` own something that attacks by itself."""
    castings = combat.castings()
    seen = {"castings": {c.id for c in castings}, "aided": {c.owner for c in castings if attacks_by_itself(c.entry)}}
    for c in combat.creatures:
        seen[c.id] = {"at": c.at, "hp": c.hp, "temp": c.temp_hp, "conditions": c.conditions, "slots": dict(c.slots),
                      "presence": c.presence, "reaction": c.reaction, "maxHp": c.max_hp, "saves": c.death_saves,
                      "fate": None if c.hp or c.state == "down" else c.state}  # fmt: skip
    return seen


_FOLLOWED = {
    events.ActionSpent, events.Adjusted, events.AttackRolled, events.CastingEnded, events.CastingStarted,
    events.ConditionChanged, events.CreatureJoined, events.CreatureLeft, events.DamageTaken, events.Died,
    events.Dropped, events.FateChanged, events.Healed, events.MaxHpChanged, events.Moved, events.Placed,
    events.PresenceChanged, events.ReactionRestored, events.SlotRestored, events.SlotSpent, events.TempHpChanged,
}  # fmt: skip


def check_events_tell_all(before, told, after, question_open=False, leaving=()):
    """The events alone lead from one visible state to the next. It changes `before`.

    Returns those whose leaving waits on a question.
    """
    joined, left, aided = set(), set(leaving), before["aided"]
    for event in (event for event in told if type(event) in _FOLLOWED):
        # How a newcomer stood as it joined cannot be seen afterwards, so its events are not followed.
        subject = (
            event.recipient if isinstance(event, events.DamageTaken | events.Healed) else getattr(event, "actor", None)
        )
        if subject in joined and not isinstance(
            event, events.CastingStarted | events.CastingEnded | events.CreatureLeft
        ):
            continue
        actor = before.get(subject, {})
        if not (isinstance(event, events.AttackRolled) and subject in aided):
            check_possible(event, before)
        match event:
            case events.Moved() | events.Placed():
                actor["at"] = event.destination
            case events.DamageTaken() | events.Healed():
                before[event.recipient]["hp"] = event.hp
            case events.MaxHpChanged():
                actor |= {"hp": event.hp, "maxHp": event.max_hp}
            case events.Dropped():
                actor["hp"] = 0
            case events.FateChanged():
                actor |= {
                    "fate": None if event.state == "up" else event.state,
                    "saves": (event.successes, event.failures),
                }
            case events.Died():
                actor["fate"] = "dead"
            case events.TempHpChanged():
                actor["temp"] = event.value
            case events.ConditionChanged(present=True):
                actor["conditions"] |= {event.condition}
            case events.ConditionChanged():
                actor["conditions"] -= {event.condition}
            case events.SlotSpent() | events.SlotRestored():
                actor["slots"][event.level] += 1 if isinstance(event, events.SlotRestored) else -1
            case events.Adjusted() if event.what.endswith(" slots"):
                actor["slots"][int(event.what.split()[1])] = event.value
            case events.PresenceChanged():
                actor["presence"] = event.presence
            case events.ActionSpent(kind="reaction") | events.ReactionRestored():
                actor["reaction"] = isinstance(event, events.ReactionRestored)
            case events.CastingStarted():
                before["castings"].add(event.casting)
            case events.CastingEnded():
                before["castings"].discard(event.casting)
            case events.CreatureJoined():
                joined.add(event.actor)
            case events.CreatureLeft():
                left.add(event.actor)
    before |= {name: after.get(name) for name in ("aided", *joined)}
    waiting = {name for name in left if question_open and name in after}
    for name in left - waiting:
        del before[name]
    if question_open:
        # One that is killed outright is dead while its drop is answered, and is said to die only then.
        before |= {
            e.actor: before[e.actor] | {"fate": "dead"}
            for e in told
            if isinstance(e, events.Dropped) and after.get(e.actor, {}).get("fate") == "dead"
        }
    same("every change has its event", before, after)
    return waiting


def check_possible(event, seen):
    """An event starts from the state that those before it left."""
    match event:
        case events.Moved():
            actor = seen[event.actor]
            hold("a step starts where the mover is", actor["at"] == event.origin, event)
            hold("the fallen do not act", actor["hp"] or event.mode != "walk", event)
        case events.DamageTaken():
            hold("damage starts from the hit points left", seen[event.recipient]["hp"] == event.hp_before, event)
        case events.ActionSpent(kind="reaction"):
            hold("no resource is below zero", seen[event.actor]["reaction"], event)
        case events.AttackRolled() | events.SlotSpent():
            hold("the fallen do not act", seen[event.actor]["hp"], event)


def check_narration(told, silences):
    for event in told:
        hold("a cause comes first", event.cause is None or event.cause < event.id, event)
    for explain in True, False:
        # An event with no sentence is told by its class's name, which is one word.
        for line in Narrator().tell(told, silences, explain=explain):
            hold("every event narrates", " " in line.text and "None" not in line.text, line.text)


def left_since_a_return(combat, sharing):
    """The squares of those who have gone away since one that now shares a square came back. They were taken then."""
    left = set()
    for event in reversed(combat.events):
        if isinstance(event, events.PresenceChanged) and event.presence == "away":
            left.add(event.actor)
        elif isinstance(event, events.PresenceChanged) and event.actor in sharing:
            return [at for c in combat.creatures if c.id in left for at in c.squares]
    return []


def fell_back_without_room(combat):
    """The last creature to be moved, if it was put back after being stopped and its body fits nowhere on the map."""
    last = next((e for e in reversed(combat.events) if isinstance(e, events.Moved | events.Placed)), None)
    one = next((c for c in combat.creatures if isinstance(last, events.Placed) and c.id == last.actor), None)
    if one is None:
        return None
    grid = combat.grid
    taken = grid.blocked.union(*(c.squares for c in combat.creatures if c.fills_space and c is not one))
    free = set(grid.around(one.at, 5 * max(grid.width, grid.height))) - taken
    return None if any(free.issuperset(body(at, one.side)) for at in free) else one


def check_resources(combat, squeezed):
    grid, question, standing = combat.grid, combat.question, []
    for c in combat.creatures:
        squares = c.squares
        if not (0 <= c.hp <= c.max_hp and min(c.temp_hp, c.attacks_left, *c.slots.values()) >= 0):
            hold("no resource is below zero", False, c, c.temp_hp, c.attacks_left, c.slots)
        hold("nobody leaves the map", squares[-1].column <= grid.width and squares[-1].row <= grid.height, c)
        if c.presence == "here" and not grid.blocked.isdisjoint(squares):
            check_walled_in(combat, c)
        if c.conditions:
            hold("nobody has what it is immune to", c.conditions.isdisjoint(c.profile.condition_immunities), c)
        if not (c.hp or question):
            check_fallen(combat, c)
        if c.fills_space:
            standing += squares
    if len(set(standing)) < len(standing) and not combat.question:
        # The fallen can be stood on, and then healed where they lie.
        revived = {e.recipient for e in combat.events if isinstance(e, events.Healed) and e.hp == e.amount}
        on_shared = [c for c in combat.creatures if any(standing.count(at) > 1 for at in c.squares)]
        filled = grid.blocked.union(standing, left_since_a_return(combat, {c.id for c in on_shared if c.fills_space}))
        if set(grid.around(standing[0], 5 * max(grid.width, grid.height))) <= filled:
            squeezed.update(c.id for c in on_shared)
        if cornered := fell_back_without_room(combat):
            squeezed.add(cornered.id)
        apart = (c for c in combat.creatures if c.fills_space and c.id not in revived | squeezed)
        standing = [at for c in apart for at in c.squares]
        hold("one creature stands on a square", len(set(standing)) == len(standing), combat.creatures)
    for casting in combat.castings():
        hold("no resource is below zero", min(casting.counters.values(), default=0) >= 0, casting)
    hold("no resource is below zero", combat.movement_left(combat.active.id) >= 0, "movement")


def check_walled_in(combat, c):
    """A wall that rises leaves a creature where it was if there is no room, or while its caster is asked the side."""
    grid, is_placing = combat.grid, combat.question and combat.question.answers == ("far", "near")
    ground = set(grid.around(c.at, 100)) - grid.blocked
    free = ground.difference(*(other.squares for other in combat.creatures if other.fills_space))
    has_room = c.side == 1 and len(ground) > 40 and any(combat._fight.field.plain.is_clear(c.at, at) for at in free)
    hold("nobody stands in a wall", (is_placing or not has_room) and set(c.squares).isdisjoint(grid._spec.blocked), c)


def check_fallen(combat, c):
    hold("only the rules of dying make a creature die", (c.state == "down") != combat.settings.dying, c)
    hold("the dead have no conditions", c.state != "dead" or not c.conditions, c, c.conditions)
    out = {"prone", "unconscious"}.difference(c.profile.condition_immunities)
    hold("the dying lie unconscious", c.state not in ("dying", "stable") or out <= c.conditions, c)
    hold("the fallen do not concentrate", not combat.concentration(c.id), c)


def check_nothing_left(before, after, combat):
    """No grant or timer outlives its casting, and no condition outlives its grants."""
    invariant, engine = "an ended casting leaves nothing", after["engine"]
    castings, grants = ({None, 0, *(part["id"] for part in engine[key])} for key in ("castings", "grants"))
    for part in (*engine["grants"], *engine["timers"]):
        hold(invariant, part.get("casting") in castings and part.get("grant") in grants, part)
    given = {(grant["holder"], grant["kind"]) for grant in engine["grants"]}
    for c in combat.creatures:
        own = next(saved["creature"] for saved in after["combatants"] if saved["creature"]["id"] == c.id)
        hold(invariant, c.presence == "here" or (c.id, "away") in given, c, "is off the map")
        hold(invariant, c.presence != "gone" or len(combat.creatures) == 1, c, "has not left")
        is_changed = {(c.id, "form"), (c.id, "stat")} & given
        hold(invariant, is_changed or [w.id for w in c.weapons] == [w["id"] for w in own["weapons"]], c, "keeps a form")
        hold(invariant, is_changed or c.profile.size == own.get("size", "medium"), c, "keeps a size")
        hold(invariant, c.team in (own["team"], f"{c.id} alone") or (c.id, "controlled") in given, c, "keeps a side")
    if not any(casting.entry.zone and casting.entry.zone.solid for casting in combat.castings()):
        same(invariant, sorted(combat.grid.blocked), sorted(after["map"]["blocked"]))
    if before is None:
        return
    # What a creature had of its own, or gained anew in this command, may stay.
    own = (grant for grant in before["engine"]["grants"] if "casting" not in grant)
    stays = {(grant["holder"], grant["name"]) for grant in (*engine["grants"], *own)}
    recent = (event for event in combat.events if event.id > before["engine"]["lastEvent"])
    stays |= {(e.actor, e.condition) for e in recent if isinstance(e, events.ConditionChanged) and e.present}
    stays |= {(c.id, "unconscious") for c in combat.creatures if c.state in ("dying", "stable")}
    for grant in before["engine"]["grants"]:
        holder, name = grant["holder"], grant["name"]
        if grant["kind"] == "condition" and holder in combat and (holder, name) not in stays:
            hold(invariant, name not in combat[holder].conditions, grant)


def take_offers(combat, command):
    """Carry a command through: take each opportunity attack, decline other offers, and always go on."""
    result = combat.do(command)
    while result and (question := result.question):
        attack = next((option.id for option in question.options if "opportunity" in option.tags), None)
        declines = question.can_decline and question.kind != "go_on"
        result = combat.do(commands.Answer(attack or ("no" if declines else question.options[0].id)))
    return result


def check_preview(preview, combat, move):
    """`combat` is a copy on which only the previewed move was made."""
    invariant, told = "a preview agrees with the move", combat.events
    steps = [e.destination for e in told if isinstance(e, events.Moved) and e.cause is None]
    same(invariant, list(preview.path[: len(steps)]), steps)
    fired = [e for e in told if isinstance(e, events.TriggerFired)]
    if not (preview.attackers or preview.hazards):
        hold(invariant, not fired and not any(isinstance(e, events.Asked) for e in told), "it foresaw nothing", fired)
        same(invariant, [preview.cost, preview.path[-1], None], [move.used, move.destination, move.stopped])
    # A preview assumes that the attacks change nothing else.
    attackers = {attack.attacker for attack in move.opportunity_attacks}
    changes = events.CastDeclared, events.CastingEnded, events.ConditionChanged
    if (
        not move.stopped
        and len(fired) == len(move.opportunity_attacks)
        and not any(isinstance(e, changes) for e in told)
    ):
        profiles = {threat.creature: combat[threat.creature].profile for threat in preview.attackers}
        willing = {name for name, p in profiles.items() if p.policies.get("opportunity-attack", p.reactions) != "never"}
        # It assumes too that every offer is taken, so a reaction that was declined here is still there to attack with.
        spared = {hazard.owner for hazard in preview.hazards} - willing
        same(invariant, sorted(willing), sorted(attackers - spared))


def check_split(path, whole, split):
    """Walk the path again, stopping at each free square."""
    mover, leg = split.active, []
    for place in path:
        leg.append(place)
        others = (creature for creature in split.creatures if creature.fills_space and creature is not mover)
        if all(gap(place, mover.side, other.at, other.side) for other in others):
            result = take_offers(split, commands.Move(tuple(leg)))
            if result.refused and len(leg) > 1:
                return  # a plan that has gone bad is refused whole, where the long move walks into it
            if result.refused or result.stopped or mover.at != place:
                break
            leg = []
    same("a split move gives the same result", without_pauses(whole), without_pauses(split))


def without_pauses(combat):
    """The state and events, less the question whether to go on, which a mover that has stopped is not asked."""
    state = combat.to_json()
    del state["engine"]["lastEvent"], state["engine"]["questions"]
    told = [
        event for event in combat.events if not isinstance(event, events.Asked | events.Answered | events.MoveStopped)
    ]
    told.sort(key=lambda event: isinstance(event, events.CreatureLeft))  # the gone leave as a command ends
    return {"events": [to_json(event) | {"id": 0, "cause": 0} for event in told], "state": state}
