import zlib
from pathlib import Path

import pytest
from sweep import KEYS, MARK, SHOWN_ELSEWHERE, is_felt, pair, silent_trap, values

SCENARIOS = Path(__file__).parents[1] / "scenarios"
# Where the first draw needs something that these fights seldom come to, the next is taken.
REDRAWN = {"on_enter_area.frequency", "modify.atLeast", "control.until", "attack.range"}


def name(key):
    return f"{key[1]['properties']['type']['const']}.{key[2]}"


def seed(key):
    return name(key) + " again" * (name(key) in REDRAWN)


def pytest_generate_tests(metafunc):
    if "fought" in metafunc.fixturenames:
        # A checksum picks the sample, so that a new key moves no other in or out of it.
        one_in = 1 if metafunc.config.getoption("--exhaustive") else 16
        metafunc.parametrize("fought", [key for key in KEYS if not zlib.crc32(name(key).encode()) % one_in], ids=name)


def test_each_key_has_values_to_try():
    assert [name(key) for key in KEYS if not values(*key[1:])] == []


def test_changing_a_key_changes_some_fight_or_is_diagnosed(fought):
    assert pair(seed(fought), *fought), "no clean file with this key could be made"
    assert silent_trap(seed(fought), *fought) is None


@pytest.mark.parametrize(("key", "scenario"), SHOWN_ELSEWHERE.items())
def test_the_other_keys_are_shown_by_scenarios(key, scenario):
    assert f'"{key.rpartition(".")[2]}"' in (SCENARIOS / f"{scenario}.json").read_text()


def test_a_change_that_does_nothing_is_not_felt():
    entry = {"kind": "feature", "id": "probe", "name": "Probe"}
    entry["effects"] = [{"trigger": {"type": "turn_start"}, "do": [MARK]}]
    assert not is_felt(entry, entry | {"name": "Another", "tags": ["idle"]}, fights=3)
