import json
import multiprocessing
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest
from builders import BURN, SWORD, effect, foe, hero, spell

from triggers import Combat, ContentError, Vocabulary, load, to_json
from triggers.simulation import SimulationError, play_out, simple_tactics, simulate

BALANCE = Path(__file__).parents[2] / "examples" / "balance"
FORD, REVISED = BALANCE / "ford.json", BALANCE / "cinder-lash-once-a-turn.json"
DUEL = {"creatures": [hero(hp=10), foe(hp=10)]}


def spark(dice):
    return spell(effect("immediate", BURN | {"dice": dice}), duration={"type": "instantaneous"})


def execution(dice="4"):
    """With flat dice, a fight with no luck in it."""
    orc = foe(at="H3", hp=10, speed=0)
    return {"creatures": [hero(spells=["spark", "shield"]), orc], "content": [spark(dice)]}


def row(figures, source, team="party"):
    return next(found for found in figures.sources if (found.team, found.source) == (team, source))


def triple(estimate):
    return estimate.value, estimate.low, estimate.high


def test_a_fight_with_no_luck_is_counted_exactly():
    report = simulate(execution(), fights=10, seed=7, workers=1)
    assert triple(report.wins["party"]) == pytest.approx((1, 0.7225, 1), abs=1e-4)
    assert triple(report.wins["foes"]) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    assert (report.rounds.counts, report.win_seeds) == ({3: 10}, {"party": [7, 8, 9], "foes": []})
    sparks = row(report, "spark")
    assert (sparks.cast.value, sparks.fired.value, triple(sparks.damage)) == (3, 3, (12, 12, 12))
    assert row(report, "shield").cast.value == 0


@pytest.mark.parametrize(("limit", "draws"), [(2, 1), (3, 0)])
def test_the_round_limit_makes_draws(limit, draws):
    report = simulate(execution(), fights=2, max_rounds=limit)
    assert (report.draws.value, report.rounds.value, row(report, "spark").damage.value) == (draws, limit, 4 * limit)


def test_a_drop_as_the_last_turn_of_the_last_round_starts_is_a_win():
    encounter = execution() | {"content": [spell(effect("turn_start", BURN | {"dice": "10"}))]}
    report = simulate(encounter, fights=2, max_rounds=1)
    assert (report.wins["party"].value, report.rounds.value) == (1, 1)


def test_a_spell_that_is_turned_aside_is_cast_once():
    warded = foe(at="H3", hp=1, maxHp=30, spells=["sanctuary"], spellDc=99, speed=0)
    creatures = [warded, hero(spells=["spark"]), foe("imp", "L3", speed=0)]
    report = simulate({"creatures": creatures, "content": [spark("4")]}, fights=2, max_rounds=1)
    assert (row(report, "sanctuary", "foes").fired.value, row(report, "spark").cast.value) == (1, 1)


def test_a_rider_has_its_own_damage():
    rider = {"id": "sting", "name": "Sting", "effects": [effect("on_attack_hit", BURN | {"who": "recipient"})]}
    creatures = [hero(features=["sting"], weapons=[SWORD | {"damage": "3"}]), foe()]
    report = simulate({"creatures": creatures, "content": [rider]}, fights=20, workers=1)
    sting = row(report, "sting")
    assert sting.damage.value == sting.fired.value == pytest.approx(row(report, None).damage.value / 3)
    assert (sting.cast.value, sting.fired.value > 1) == (0, True)


def replayed(encounter, seed):
    combat = Combat(encounter, seed=seed)
    list(play_out(combat))
    return combat


def test_the_figures_are_those_of_the_replayed_fights():
    report, fights = simulate(DUEL, fights=40, seed=-5, workers=1), [replayed(DUEL, seed) for seed in range(-5, 35)]
    rounds, won = [combat.round for combat in fights], [combat.teams == ["party"] for combat in fights]
    center, half = statistics.mean(rounds), 1.95996 * statistics.stdev(rounds) / 40**0.5
    assert triple(report.rounds) == pytest.approx((center, center - half, center + half), abs=1e-4)
    assert report.win_seeds["party"] == [seed for seed, yes in enumerate(won, -5) if yes][:3]
    # Wilson's bounds are the rates from which the one observed is 1.96 standard errors away.
    rate = report.wins["party"]
    assert rate.value == statistics.mean(won)
    for bound in rate.low, rate.high:
        assert abs(rate.value - bound) / (bound * (1 - bound) / 40) ** 0.5 == pytest.approx(1.95996, abs=1e-4)


def test_the_difference_is_taken_seed_by_seed():
    tougher = {"creatures": [hero(hp=10), foe(hp=14)]}
    report = simulate(DUEL, compare=tougher, fights=60, workers=1)
    assert to_json(report.compared) == to_json(simulate(tougher, fights=60, workers=1))
    wins = [[replayed(version, seed).teams == ["party"] for version in (DUEL, tougher)] for seed in range(60)]
    changes = [after - before for before, after in wins]
    found, alone = report.difference.wins["party"], report.wins["party"]
    assert found.counts == {change: changes.count(change) for change in changes}
    assert found.low < found.value == statistics.mean(changes) < found.high < 0
    assert found.high - found.low < alone.high - alone.low


def test_equal_versions_differ_by_nothing_but_are_not_certain_to():
    difference = simulate(DUEL, compare=DUEL, fights=18, workers=1).difference
    assert triple(difference.rounds) == (0, 0, 0)
    assert triple(difference.wins["party"]) == pytest.approx((0, -1.96 / 20, 1.96 / 20), abs=1e-4)


@pytest.mark.parametrize("wrap", [dict, load])
def test_compared_content_shadows_the_encounters_own(wrap):
    report = simulate(execution(), compare=wrap(spark("5")), fights=2)
    assert (report.difference.rounds.value, row(report.difference, "spark").damage.value) == (-1, -2)


@pytest.mark.parametrize(
    ("compare", "message"),
    [
        (spell(id="sprak"), "Nothing would differ: the compared content holds sprak"),
        ({"id": "spark", "name": "S", "effects": [effect("turn_start", BURN)]}, '"spark" is a spell in this fight'),
        ({"creatures": [hero(), foe(team="rats")]}, "need the same teams"),
        ({"creatures": [hero(), foe(hp=0, maxHp=5)]}, "is no fight"),
    ],
)
def test_a_comparison_that_means_nothing_is_an_error(compare, message):
    with pytest.raises(SimulationError, match=message):
        simulate(execution(), compare=compare)


def test_faulty_content_is_reported_as_ever():
    with pytest.raises(ContentError):
        simulate(execution(), compare=spark("1d"))


@pytest.mark.parametrize(
    "options", [{"fights": 1}, {"fights": 2.5}, {"workers": 0}, {"max_rounds": 0}, {"workers": 1, "executor": "x"}]
)
def test_wrong_arguments(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        simulate(DUEL, **options)


def test_progress_counts_up_to_the_total():
    seen = []
    simulate(DUEL, fights=25, seed=100, workers=1, progress=seen.append)
    assert seen == [10, 20, 25]


# A host's tactics


def test_a_host_may_play_one_side():
    def pacifist(combat):
        return "end-turn" if combat.active.team == "party" else simple_tactics(combat)

    assert simulate(DUEL, fights=20, tactics=pacifist, workers=1).wins["foes"].value == 1
    with pytest.raises(SimulationError, match="cannot be sent to other processes"):
        simulate(DUEL, fights=20, tactics=pacifist, workers=2)


@pytest.mark.parametrize(
    ("tactics", "message"),
    [
        (lambda combat: "move to: Z99", '"move to: Z99", which was refused'),
        (lambda combat: None, "None, which is not a command"),
        (lambda combat: "heal to: orc amount: 1", "elara's turn does not end"),
        (lambda combat: 1 / 0, r"ZeroDivisionError: division by zero \(.*test_simulate.py, line"),
    ],
)
def test_faulty_tactics_name_the_seed(tactics, message):
    with pytest.raises(SimulationError, match=f"seed 4: .*{message}"):
        simulate(DUEL, seed=4, tactics=tactics, workers=1)


def test_a_trigger_loop_names_the_lowest_seed_on_any_number_of_workers():
    loop = effect("on_damage_taken", {"type": "heal", "dice": "9"}, BURN)
    rare = {"type": "chance", "dice": "1d100", "atLeast": 98, "onFail": [{"type": "end_spell"}]}
    cursed = spell(effect("immediate", rare), loop)
    creatures = [hero(spells=["spark"]), foe(at="K9", speed=0), hero("thorin", "J9")]
    encounter, seeds = {"creatures": creatures, "content": [cursed]}, []
    for workers in 1, 3:
        with pytest.raises(SimulationError, match=r"seed \d+: A trigger loop .*spark") as raised:
            simulate(encounter, fights=300, max_rounds=1, workers=workers)
        seeds.append(raised.value.seed)
    assert seeds[0] == seeds[1] > 1
    assert simulate(encounter, fights=seeds[0], max_rounds=1, workers=1).draws.value == 1


# Where it runs


@pytest.fixture(scope="module")
def expected():
    return simulate(FORD, compare=REVISED, fights=24, workers=1)


@pytest.mark.parametrize("workers", [None, 2, 3])
def test_any_number_of_workers_gives_the_same_report(expected, workers):
    found = simulate(FORD, compare=REVISED, fights=24, workers=workers)
    assert json.dumps(to_json(found)) == json.dumps(to_json(expected))
    assert not multiprocessing.active_children()


def test_threads_give_the_same_report_and_stay_open(expected):
    with ThreadPoolExecutor(3) as pool:
        assert simulate(FORD, compare=REVISED, fights=24, executor=pool) == expected
        assert pool.submit(abs, -1).result() == 1


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_any_start_method_gives_the_same_report_without_the_files(expected, method, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "123")
    copies = [tmp_path / path.name for path in (FORD, REVISED)]
    for copy in copies:
        copy.write_bytes((BALANCE / copy.name).read_bytes())

    class Forgetful(ProcessPoolExecutor):
        def submit(self, *arguments):
            for copy in copies:
                copy.unlink(missing_ok=True)
            return super().submit(*arguments)

    with Forgetful(1, multiprocessing.get_context(method)) as pool:
        assert simulate(copies[0], compare=copies[1], fights=24, executor=pool) == expected


def test_a_dask_cluster_gives_the_same_report(expected):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, processes=False, protocol="tcp", **options) as cluster:
        address = cluster.scheduler_address
        assert simulate(FORD, compare=REVISED, fights=24, executor=address) == expected
        with pytest.raises(SimulationError, match=r"seed 0: .*refused"):
            simulate(DUEL, fights=20, executor=address, tactics=lambda combat: "fly")


@pytest.mark.parametrize("address", ["", "nonsense://"])
def test_an_address_that_is_none(address):
    pytest.importorskip("distributed")
    with pytest.raises(SimulationError, match="No Dask scheduler answers"):
        simulate(DUEL, executor=address)


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SimulationError, match=r"\.\[dask\]"):
        simulate(DUEL, executor="")


def test_a_dask_that_is_too_old_is_not_said_to_be_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", ModuleType("distributed"))
    with pytest.raises(SimulationError, match=r"is installed, but(?s:.*)--upgrade"):
        simulate(DUEL, executor="")


def test_windows_is_asked_for_no_more_workers_than_it_allows(monkeypatch):
    asked = []

    def pool(count):
        asked.append(count)
        raise NotImplementedError

    monkeypatch.setattr("triggers.simulation.workers.stoppable_pool", pool)
    monkeypatch.setattr("triggers.simulation.workers.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(NotImplementedError):
        simulate(DUEL, fights=1_000, workers=100)
    assert asked == [61]


def zap(context, arguments):
    """A host's step that does nothing. It stands here so that other processes can find it."""


def test_a_hosts_vocabulary_reaches_the_workers():
    words = Vocabulary()
    words.step("acme:zap")(zap)
    content = load(
        spell(effect("immediate", {"type": "acme:zap"}), duration={"type": "instantaneous"}), vocabulary=words
    )
    encounter = {"creatures": [hero(spells=["spark"]), foe(at="H3", speed=0)]}
    report = simulate(encounter, content=content, fights=20, max_rounds=2, workers=2)
    assert row(report, "spark").fired.value == 2
