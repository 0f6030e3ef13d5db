"""Check the importer on a folder of Aralia's spell files: `python scripts/check_aralia.py CORPUS_DIR`.

It converts them with the command line, validates the output, and casts every spell in a fight. Then it plays each
spell that has damage or healing dice through a series of moments, and compares the dice that land with what
`expected` reads from the source file. It shares no code with the importer, and reads nothing of a converted spell
but whether it is aimed at a creature, a square or nothing.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from triggers import Combat, events, load, validate

TARGET = 0.85
DICE = re.compile(r"[0-9]+d[0-9]+")
MOMENTS = {
    "immediate": ["cast"],
    "after_primary": ["cast"],
    "on_attack_hit": ["hit"],
    "on_caster_action": ["action"],
    "on_granted_action": ["action"],
    "on_target_move": ["move"],
    "on_enter_area": ["enter"],
    "turn_start": ["turn_start"],
    "turn_end": ["turn_end"],
    "on_end_turn_in_area": ["turn_end"],
}
PLAYED = "cast", "hit", "action", "move", "enter", "turn_start", "turn_end"


class Tens:
    """A d20 shows 10, so that armor class and DC decide. Other dice show their highest face."""

    def roll(self, sides, roller):
        return 10 if sides == 20 else sides


def dice_of(effect):
    """The dice of an effect's damage or healing, such as "2d6", or `None`."""
    found = DICE.search(" ".join(str(effect.get(key, {}).get("dice", "")) for key in ("damage", "healing")))
    return found and found[0]


def expected(source):
    """For each moment, the dice that the source gives it. Each has whether it comes when the spell is resisted."""
    found = {moment: {} for moment in PLAYED}
    for effect in source["effects"]:
        for again in effect.get("recurringMechanics", ()):
            if isinstance(again, dict) and again.get("timing") in found and dice_of(again):
                found[again["timing"]][dice_of(again)] = None
        if not (dice := dice_of(effect)):
            continue
        trigger, condition = effect["trigger"], effect["condition"]
        moments = MOMENTS.get(trigger["type"], [])
        if effect["type"] == "TERRAIN":
            moments = ["move", "enter"]
        elif trigger.get("attackFilter", {}).get("attackType") == "spell":
            moments = ["action"]
        elif moments == ["cast"] and re.search(r"extra \S+ \w+ damage from the attack", source["description"]):
            moments = ["hit"]
        # `None` is no expectation: an effect with no roll of its own may depend on a sibling's.
        grazes = bool(re.search(r"on a miss[^.]* half", effect.get("description", ""), re.IGNORECASE))
        resisted = {"hit": None if moments == ["hit"] else grazes, "save": condition.get("saveEffect") == "half"}
        if effect.get("healing", {}).get("isTemporaryHp"):
            dice = "temporary"
        for moment in moments:
            found[moment][dice] = resisted.get(condition["type"])
    return found


class Table:
    """A caster, the mark that it aims at, a neighbor just behind the mark, and a bystander far away."""

    def __init__(self, path, source, lands=True):
        library = load(path)
        (self.spell,) = library.values()
        self.source = source
        reach = source.get("range")
        shoots = '"weaponType": "ranged"' in json.dumps(source)
        apart = shoots or (isinstance(reach, dict) and reach.get("distance", 0) >= 30)
        self.attack = f"attack to: mark with: {'bow' if apart else 'sword'}"
        self.square, behind = ("I10", "J10") if apart else ("D10", "E10")
        wounded = {"maxHp": 2000} if any("healing" in effect for effect in source.get("effects", ())) else {}
        foe = {"team": "foes", "hp": 1000, "ac": 5 if lands else 30, **wounded}
        weapons = [
            {"id": "club", "bonus": 0, "damage": "1", "damageType": "bludgeoning"},
            {"id": "sword", "bonus": 30, "damage": "1", "damageType": "slashing"},
            {"id": "bow", "bonus": 30, "damage": "1", "damageType": "piercing", "range": 150},
        ]
        caster = {
            **foe, "id": "caster", "team": "party", "at": "C10", "spells": [self.spell.id], "weapons": weapons,
            "slots": dict.fromkeys("123456789", 1), "spellAttack": 0, "spellDc": 20 if lands else 1,
            "saves": {"constitution": 30},
        }  # fmt: skip
        others = [("mark", self.square), ("neighbor", behind), ("bystander", "Y25")]
        encounter = {
            "rules": {"opportunityAttacks": {"enabled": False}},
            "map": {"width": 26, "height": 26},
            "creatures": [caster, *({**foe, "id": name, "at": at} for name, at in others)],
        }
        self.combat = Combat(encounter, content=library, dice=Tens())

    def do(self, command):
        """Carry out a command, and say yes to its questions. Gives its events, or `None` if it was refused."""
        start = len(self.combat.events)
        if self.combat.do(command).refusal:
            return None
        while question := self.combat.question:
            ids = [option.id for option in question.options]
            answer = next((wanted for wanted in ("mark", "applies", "yes") if wanted in ids), ids[0])
            assert not self.combat.do(f"answer {answer}").refusal
        return self.combat.events[start:]

    def cast(self):
        """Cast the spell with the natural command."""
        aim = {"self": "", "creatures": "to: mark", "place": f"at: {self.square}"}[self.spell.aim]
        return self.do(f"cast spell: {self.spell.id} {aim}")

    def next_round(self):
        for _ in self.combat.creatures:
            self.do("end-turn")

    def play(self, moment):
        """The events of one moment, in a fight that has been brought up to it."""
        happened = self.cast()
        if moment == "cast":
            return happened
        if moment == "hit":
            return self.do(self.attack) or self.next_round() or self.do(self.attack)
        if moment == "enter":
            self.do("teleport by: caster to: mark at: Y2")
            return self.do(f"teleport by: caster to: mark at: {self.square}")
        if moment == "action":
            return self.act()
        self.do(self.attack)  # A spell cast with a bonus action may wait for a hit.
        happened = self.do("end-turn")
        if moment == "turn_start":
            return happened
        return self.do("move south" if moment == "move" else "end-turn")

    def act(self):
        """Sustain the spell on the caster's next turn. An area is moved through the mark."""
        self.next_round()
        if self.spell.aim != "place":
            return self.do("sustain")
        self.do("teleport by: caster to: mark at: I13")
        return self.do("sustain at: I14")


def landed(happened, spell):
    """For each creature, the spell's dice that were rolled on it."""
    found = {name: set() for name in ("caster", "mark", "neighbor", "bystander")}
    for event in happened or ():
        if isinstance(event, events.DamageTaken):
            rolls = [part.roll for part in event.parts if part.source == spell and part.roll]
            found[event.recipient].update(dice for roll in rolls for dice in DICE.findall(roll.dice))
        elif isinstance(event, events.Healed) and event.roll:
            found[event.recipient].update(DICE.findall(event.roll.dice))
        elif isinstance(event, events.TempHpChanged):
            found[event.actor].add("temporary")
    return found


def fault(path, source):
    """The first way in which the converted spell's dice differ from the source's, if there is one."""
    targeting = source["targeting"]
    heals_self = targeting["type"] == "self" and any("healing" in effect for effect in source["effects"])
    subject = "caster" if heals_self else "mark"
    spreads = "areaOfEffect" in json.dumps(targeting) or re.search(r"within 5 feet of (it|the)", source["description"])
    spared = {"caster", "bystander", *(() if spreads else ["neighbor"])} - {subject}
    for moment, wanted in expected(source).items():
        table = Table(path, source)
        got = landed(table.play(moment), table.spell.id)
        if got[subject] != set(wanted):
            return f"{moment}: {sorted(got[subject])} on the {subject}, not {sorted(wanted)}"
        if hurt := sorted(name for name in spared if got[name]):
            return f"{moment}: dice on the {hurt[0]}"
        if any(comes is not None for comes in wanted.values()):
            got = landed(Table(path, source, lands=False).play(moment), table.spell.id)
            if wrong := [d for d, comes in wanted.items() if comes is not None and (d in got[subject]) != comes]:
                return f"{moment}: {wrong[0]} is wrong on a miss or a successful save"
    return None


def check(corpus, out):
    """Print the figures, and give the faults that fail the check."""
    command = [sys.executable, "-m", "triggers", "import", "aralia", corpus, "--out", out, "--format", "json"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if not run.stdout:
        return [run.stderr]
    report = [row for row in json.loads(run.stdout) if row["status"] != "skipped"]
    faults = [f"{row['source']}: {row['error']}" for row in report if row["status"] == "failed"]
    faults += [str(found) for found in validate(out).diagnostics if found.severity == "error"]
    print(f"{len(report)} files:", ", ".join(f"{n} {s}" for s, n in Counter(row["status"] for row in report).items()))
    cast = right = total = 0
    for row in (row for row in report if row["output"]):
        source = json.loads(Path(row["source"]).read_bytes())
        if Table(row["output"], source).cast() is None:
            faults.append(f"{row['source']}: the cast was refused")
            continue
        cast += 1
        if not any(map(dice_of, source.get("effects", ()))):
            continue
        total += 1
        if not (wrong := fault(row["output"], source)):
            right += 1
            continue
        print(f"  {row['status']:<7}{Path(row['source']).relative_to(corpus)}: {wrong}")
        if row["status"] == "full":
            faults.append(f"{row['source']}: its dice are wrong, and it is reported as full")
    print(f"{cast} were cast in a fight")
    print(
        f"{right} of {total} with dice roll them as expected ({right / max(total, 1):.1%}; the target is {TARGET:.0%})"
    )
    return faults + (["Too few spells roll their dice as expected."] if not total or right < TARGET * total else [])


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        print("usage: python scripts/check_aralia.py CORPUS_DIR", file=sys.stderr)
        sys.exit(2)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit("\n".join(check(sys.argv[1], folder)) or None)
