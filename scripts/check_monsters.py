"""Check the monster importers on the SRDs: `python scripts/check_monsters.py OPEN5E_DIR DATABASE_DIR`.

It imports Open5e's `srd-2014` and `srd-2024` and 5e-database's of 2014 with the command line, and compares what is
written with the sources. It shares no code with the importers. With `--fights`, the monsters also fight a party.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import warnings
from fractions import Fraction
from pathlib import Path

from triggers import load, validate
from triggers.simulation import simulate

ATTACKS, WHOLE, SECONDS = 0.98, 0.70, 10
PATIENCE = 60
"""The seconds of processor time after which one monster's fights count as a hang."""
ABILITIES = "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"
HIT = re.compile(r"Attack Roll: \+(\d+).*?ft\.? (?:Hit: )?(\d+)(?: \(([\dd +\-\u2212\u2013]+)\))? (\w+) damage")


def read(path):
    return json.loads(Path(path).read_bytes())


def slug(name):
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"\(.*|['\u2019]", "", name.lower())))


def dice(text):
    return re.sub(r"\s|\+0$", "", re.sub("[\u2212\u2013]", "-", text))


def convert(kind, source, out):
    """The report's rows, and the seconds of processor time that the command took."""
    command = [sys.executable, "-m", "triggers", "import", kind, source, "--out", out, "--format", "json"]
    before = os.times()
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if not run.stdout:
        sys.exit(run.stderr)
    spent = sum(os.times()[2:4]) - sum(before[2:4])
    return [row for row in json.loads(run.stdout) if row["status"] != "skipped"], spent


def heads(folder):
    """Each monster's name, hit points, armor class, size and saves, from Open5e's fields."""
    for fields in (row["fields"] for row in read(folder / "Creature.json")):
        own = {name: (fields[f"ability_score_{name}"] - 10) // 2 for name in ABILITIES}
        saves = {name: own[name] if (save := fields[f"saving_throw_{name}"]) is None else save for name in ABILITIES}
        yield fields["name"], (fields["hit_points"], fields["armor_class"], fields["size"], saves)


def head(block):
    return block["hp"], block["ac"], block["size"], block["modifiers"] | block.get("saves", {})


def structured_attacks(monsters):
    """Each monster's name, and its attacks' names, bonuses, dice and types, from 5e-database's fields."""
    for monster in monsters:
        for action in (action for action in monster.get("actions", ()) if "attack_bonus" in action):
            first = next(iter(action.get("damage", ())), {"dc": None})
            first = first["from"]["options"][0] if "from" in first else first
            if "dc" not in first:
                hit = action["attack_bonus"], dice(first["damage_dice"]), first["damage_type"]["index"]
                yield monster["name"], action["name"], hit


def written_attacks(folder):
    """The same from the prose of 2024, which is regular enough for one pattern."""
    names = {row["pk"]: row["fields"]["name"] for row in read(folder / "Creature.json")}
    for fields in (row["fields"] for row in read(folder / "CreatureAction.json")):
        if found := HIT.search(fields["desc"]):
            hit = int(found[1]), dice(found[3] or found[2]), found[4].lower()
            yield names[fields["parent"]], fields["name"], hit


def attack_of(block, name):
    """The bonus, dice and type of a weapon, or of a feature that makes a limited attack."""
    for weapon in block.get("weapons", ()):
        if weapon["id"] == slug(name):
            return weapon["bonus"], weapon["damage"], weapon["damageType"]
    for feature in block.get("features", ()):
        if "effects" in feature and isinstance(feature, dict) and slug(feature["name"]) == slug(name):
            step = feature["effects"][0]["do"][0]
            if "bonus" in step and "dice" in (first := step["onHit"][0]):
                return step["bonus"], first["dice"], first["damageType"]
    return None


def check_attacks(blocks, attacks):
    # A monster that 5e-database lists once for each form is one stat block in Open5e.
    found = {(name if name in blocks else name.split(",")[0], attack): hit for name, attack, hit in attacks}
    wanted = {key: hit for key, hit in found.items() if key[0] in blocks}
    wrong = {key: got for key, hit in wanted.items() if (got := attack_of(blocks[key[0]], key[1])) != hit}
    for (name, attack), got in wrong.items():
        print(f"    {name}, {attack}: {got}, not {wanted[name, attack]}")
    right, unmatched = len(wanted) - len(wrong), len(found) - len(wanted)
    print(
        f"  attacks right: {right} of {len(wanted)} ({right / max(len(wanted), 1):.1%}); {unmatched} of other monsters"
    )
    return ["Too few attacks are right."] if right < ATTACKS * max(len(wanted), 1) else []


def check_import(title, kind, source, out, attacks):
    """Print the figures of one import, and give its stat blocks by name, and its faults."""
    rows, seconds = convert(kind, source, out)
    faults = [f"{row['source']}: {row['error']}" for row in rows if row["status"] == "failed"]
    faults += map(str, validate(out).diagnostics)
    blocks = {block["name"]: block for block in (read(row["output"]) for row in rows if row["output"])}
    whole = [block for block in blocks.values() if "omitted" not in block]
    faults += [f"{one['id']} is whole, and has a manual step." for one in whole if '"manual"' in json.dumps(one)]
    print(f"{title}: {len(blocks)} of {len(rows)} convert, in {seconds:.1f} s")
    print(f"  whole: {len(whole)} ({len(whole) / len(rows):.1%})")
    faults += check_attacks(blocks, attacks)
    if kind == "open5e":
        wanted = dict(heads(source))
        wrong = [name for name, figures in wanted.items() if name not in blocks or head(blocks[name]) != figures]
        print(f"  hit points, armor class, size and saves right: {len(wanted) - len(wrong)} of {len(wanted)}")
        faults += [f"{name}: its hit points, armor class, size or saves are wrong." for name in wrong]
        faults += ["Too few are whole."] if len(whole) < WHOLE * len(rows) else []
    if seconds > SECONDS:
        print(f"  That is over the target of {SECONDS} s.")
    return blocks, [f"{title}: {fault}" for fault in faults]


def encounter(block):
    """A party against as many of a monster as will last a few rounds."""
    rating = Fraction(block.get("challenge", 0))
    level = 1 if rating < 3 else 5 if rating < 10 else 11
    places = {"fighter": "D6", "rogue": "C3", "cleric": "C8", "wizard": "A6"}
    party = [{"id": name, "from": f"{name}-{level}", "team": "party", "at": at} for name, at in places.items()]
    squares = ("J5", "J1", "J9")[: 3 if rating < 1 else 1]
    foes = [{"id": f"foe-{n}", "from": block["id"], "team": "foes", "at": at} for n, at in enumerate(squares)]
    field = {"width": 14, "height": 12, "blocked": ["G3", "G4"], "difficult": ["G9", "H9"]}
    return {"rules": block["edition"], "map": field, "creatures": party + foes}


def hang(*_):
    raise TimeoutError(f"no end after {PATIENCE} s")


def check_fights(title, blocks, folder, fights):
    """Print how the fights went, and give those that raised an error or did not end."""
    content, faults, draws = load(folder), [], []
    signal.signal(signal.SIGVTALRM, hang)
    warnings.simplefilter("ignore")  # The party's spells are those of 2014, under either rules.
    for block in blocks:
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        try:
            report = simulate(encounter(block), fights=fights, content=content, workers=1)
            draws += [block["id"]] * round(report.draws.value * fights)
        except Exception as error:
            faults.append(f"{title}: {block['id']}: {error!r}")
            print(f"    {faults[-1]}", flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(f"  fights: {len(blocks) - len(faults)} of {len(blocks)} monsters finish {fights} each")
    print(f"  drawn: {len(draws)} ({', '.join(dict.fromkeys(draws))})", flush=True)
    return faults


def main(out):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("open5e", type=Path)
    parser.add_argument("database", type=Path)
    parser.add_argument("--fights", type=int, default=0, help="how many seeded fights each monster has")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth monster fights")
    parser.add_argument("--start", type=int, default=0, metavar="N", help="the first N monsters do not fight")
    parser.add_argument("--only", choices=("2014", "2024", "5e-database"), help="just one of the three imports")
    given = parser.parse_args()
    database = given.database / "5e-SRD-Monsters-2014.json"
    structured = [*structured_attacks(read(database))]
    old, new = given.open5e / "srd-2014", given.open5e / "srd-2024"
    imports = {
        "2014": ("open5e", old, structured),
        "2024": ("open5e", new, written_attacks(new)),
        "5e-database": ("5e-database", database, structured),
    }
    faults = []
    for title in [given.only] if given.only else imports:
        kind, source, attacks = imports[title]
        blocks, found = check_import(title, kind, source, out / title, attacks)
        faults += found
        if given.fights and (kind == "open5e" or given.only):
            faults += check_fights(title, [*blocks.values()][given.start :: given.every], out / title, given.fights)
    return faults


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit("\n".join(main(Path(scratch))) or None)
