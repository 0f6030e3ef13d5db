"""Legal and illegal commands over the whole library keep every invariant."""

import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test
from invariants import Table, play_at_random, watched
from random_monsters import monster_encounter
from random_player import LIBRARY, SPELLS, Player, random_encounter

SOAK = Path(__file__).parents[2] / "scripts" / "soak.py"
seeds = st.integers(0, 2**32)


class RandomPlay(RuleBasedStateMachine):
    """Hypothesis picks the fight and the kind of each input, and a seed that it draws fills in the rest."""

    table = None

    @initialize(seed=seeds, players_roll=st.sampled_from([False, False, False, True]), warm_up=st.integers(0, 60))
    def start(self, seed, players_roll, warm_up):
        rng = random.Random(seed)
        self.table = Table(random_encounter(rng), None if players_roll else seed)
        play_at_random(self.table, rng, warm_up, thorough=0)

    def give(self, kind, seed):
        player = Player(random.Random(seed + len(self.table.inputs)), self.table.combat)
        with watched(self.table):
            self.table.play(kind(player))

    @precondition(lambda self: self.table.combat.question)
    @rule(seed=seeds)
    def answer(self, seed):
        self.give(Player.answer, seed)

    @precondition(lambda self: not self.table.combat.question)
    @rule(kind=st.sampled_from([Player.act, Player.walk, Player.option, Player.end_turn]), seed=seeds)
    def take_turn(self, kind, seed):
        self.give(kind, seed)

    @rule(kind=st.sampled_from([Player.referee, Player.come_or_go, Player.blunder, Player.undo]), seed=seeds)
    def interfere(self, kind, seed):
        self.give(kind, seed)

    @rule(seed=seeds)
    def play_on(self, seed):
        self.give(Player.next, seed)

    def teardown(self):
        if self.table and sys.exception() is None:
            with watched(self.table):
                self.table.finish()


def test_random_play(exhaustive):
    run_state_machine_as_test(RandomPlay, settings=settings(
        max_examples=14 if exhaustive else 4, stateful_step_count=20, derandomize=True, database=None, deadline=None,
        suppress_health_check=list(HealthCheck), phases=[Phase.generate, Phase.shrink],
    ))  # fmt: skip


def test_the_play_goes_deep(sample):
    """Each spell in turn is known to a whole fight. The dear checks are kept for questions and lasting spells."""
    fired, counts = set(), Counter()
    spells = sample(SPELLS, 12)
    for seed, spell in enumerate(spells):
        rng = random.Random(seed)
        table = Table(random_encounter(rng, featured=spell), seed)
        player = Player(rng, table.combat)
        with watched(table):
            for _ in range(150):
                deep = table.combat.question and table.combat.castings()
                table.play(player.next(), thorough=bool(deep) and rng.random() < 0.3)
        fired |= table.fired
        counts += table.counts
    featured = LIBRARY if spells == SPELLS else spells
    effects = {(name, index) for name in featured for index in range(len(LIBRARY[name].effects))}
    assert len(fired & effects) >= (0.6 if spells == SPELLS else 0.4) * len(effects), sorted(effects - fired)
    assert min(counts[key] for key in ("commands", "answers", "refused", "undone", "thorough")) >= 15, counts


def test_the_bundled_stat_blocks_fight_at_random():
    for seed in range(4):
        rng = random.Random(seed)
        table = Table(monster_encounter(rng), seed)
        play_at_random(table, rng, 100, 0.02)
        assert table.counts["commands"] > 30


def test_other_hash_seeds_give_the_same_events(exhaustive):
    inputs = "4000" if exhaustive else "750"
    command = [sys.executable, SOAK, "--commands", inputs, "--workers", "1", "--thorough-every", "500", "--digest"]
    runs = [
        subprocess.Popen(command, env=os.environ | {"PYTHONHASHSEED": seed}, stdout=subprocess.PIPE, text=True)
        for seed in ("1", "2", "3")
    ]
    outputs = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0, 0], outputs
    digests = {output.splitlines()[-1] for output in outputs}
    assert len(digests) == 1
    assert digests.pop().startswith("Digest of the events and saves: ")
