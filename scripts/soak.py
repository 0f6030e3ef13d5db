"""Play random commands in random fights, and hold the invariants of tests/properties.

Each bundled entry in turn is known to most of a fight.

Every input is checked for a crash or hang, a resource below zero, a refusal that changes what can be seen, a
change with no event, and other events on a twin that was loaded from a save. One input in --thorough-every gets the
dear checks too: whole saves, copies, undo, options, previews, split moves, what ended castings leave, and in turn an
export, a team's view or a save with undo. One fight in ten is narrated, written to a log, read back and ended. One in
four is between bundled stat blocks. The result is the same for any number of --workers.
"""

import argparse
import hashlib
import json
import os
import random
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "properties"))

from invariants import Table, play_at_random, watched
from random_monsters import monster_encounter
from random_player import FEATURES, LIBRARY, SPELLS, random_encounter
from scripted_starts import played, scenarios

from triggers import to_json

INPUTS_A_FIGHT = 250
INPUTS_A_SEQUEL = 20
ENTRIES = [*SPELLS, *FEATURES]
random.Random(0).shuffle(ENTRIES)


def fight(options, number):
    """Play one fight. Returns its counts, the effects that fired, its digest, and any failure."""
    rng = random.Random(f"{options.seed}/{number}")
    inputs = min(INPUTS_A_FIGHT, options.commands - number * INPUTS_A_FIGHT)
    try:
        featured = ENTRIES[(number - number // 4) % len(ENTRIES)]
        encounter = monster_encounter(rng) if number % 4 == 3 else random_encounter(rng, featured=featured)
        table = Table(encounter, None if rng.random() < 0.05 else rng.getrandbits(32))
        play_at_random(table, rng, inputs, 1 / options.thorough_every)
        counts = table.counts.copy()
        if number % 10 == 0:
            with watched(table):
                table.finish()
    except Exception:
        return Counter(), set(), "", f"Fight {number} of seed {options.seed} failed.\n{traceback.format_exc()}"
    record = json.dumps([to_json(table.combat.events), table.state]) if options.digest else ""
    return counts, table.fired, hashlib.sha256(record.encode()).hexdigest(), None


def sequel(options, numbered):
    """Play a scenario, go on at random, and end the fight. Returns what `fight` does."""
    number, scenario = numbered
    try:
        table = played(scenario)
        play_at_random(table, random.Random(f"{options.seed}/{number}"), INPUTS_A_SEQUEL, 1 / options.thorough_every)
        with watched(table):
            table.finish()
    except Exception:
        return Counter(), set(), "", f"The sequel to {scenario.get('name')!r} failed.\n{traceback.format_exc()}"
    return Counter(sequels=1, scripted=len(table.inputs)), table.fired, "", None


def positive(text):
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("it must be a whole number from 1 up")
    return int(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--commands", type=positive, default=100_000, metavar="N", help="inputs in all (100000)")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="(0)")
    parser.add_argument("--workers", type=positive, default=os.cpu_count(), metavar="W", help="processes (all cores)")
    parser.add_argument("--thorough-every", type=positive, default=200, metavar="N", help="(200)")
    parser.add_argument("--sequels", action="store_true", help="also go on at random from the end of each scenario")
    parser.add_argument("--keep-going", action="store_true", help="report every failure, and not only the first")
    parser.add_argument("--digest", action="store_true", help="end with a hash of all events, to compare runs")
    options = parser.parse_args()

    fights = range(-(-options.commands // INPUTS_A_FIGHT))
    counts, fired, digest, started = Counter(), set(), hashlib.sha256(), time.perf_counter()
    with ProcessPoolExecutor(options.workers) as pool:
        starts = enumerate(scenarios() if options.sequels else ())
        sequels = pool.map(partial(sequel, options), starts, chunksize=16)
        for more, effects, record, failure in chain(sequels, pool.map(partial(fight, options), fights, chunksize=4)):
            if failure:
                print(failure, flush=True)
                if not options.keep_going:
                    pool.shutdown(cancel_futures=True)
                    return 1
            counts.update(more, failures=bool(failure))
            fired |= effects
            digest.update(record.encode())

    effects = [(name, index) for name, entry in LIBRARY.items() for index in range(len(entry.effects))]
    silent = [f"{name}[{index}]" for name, index in effects if (name, index) not in fired]
    seconds = time.perf_counter() - started
    failures = counts["failures"] or "No"
    print(f"{failures} failures in {options.commands:,} inputs over {len(fights):,} fights, in {seconds:.0f} s.")
    print("{commands:,} commands, {answers:,} answers, {refused:,} refusals and {undone:,} undos.".format_map(counts))
    print("{thorough:,} inputs had every check; {moves:,} of them were moves, previewed and split.".format_map(counts))
    if options.sequels:
        print("Besides, {scripted:,} inputs in {sequels:,} scenarios and their sequels.".format_map(counts))
    print(f"{len(effects) - len(silent)} of {len(effects)} effects fired.", *(["Silent:", *silent] if silent else []))
    if options.digest:
        print(f"Digest of the events and saves: {digest.hexdigest()}")
    return 1 if counts["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
