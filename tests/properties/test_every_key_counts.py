from pathlib import Path

import pytest
from sweep import KEYS, MARK, SHOWN_ELSEWHERE, is_felt, pair, silent_trap

SCENARIOS = Path(__file__).parents[1] / "scenarios"
# Where the first draw needs something that these fights seldom come to, the next is taken.
REDRAWN = {"on_enter_area.frequency", "modify.atLeast"}


def name(key):
    return f"{key[1]['properties']['type']['const']}.{key[2]}"


@pytest.mark.parametrize("key", KEYS, ids=name)
def test_changing_a_key_changes_some_fight_or_is_diagnosed(key):
    seed = name(key) + " again" * (name(key) in REDRAWN)
    assert pair(seed, *key), "no clean file with this key could be made"
    assert silent_trap(seed, *key) is None


@pytest.mark.parametrize(("key", "scenario"), SHOWN_ELSEWHERE.items())
def test_the_other_keys_are_shown_by_scenarios(key, scenario):
    assert f'"{key.rpartition(".")[2]}"' in (SCENARIOS / f"{scenario}.json").read_text()


def test_a_change_that_does_nothing_is_not_felt():
    entry = {"kind": "feature", "id": "probe", "name": "Probe"}
    entry["effects"] = [{"trigger": {"type": "turn_start"}, "do": [MARK]}]
    assert not is_felt(entry, entry | {"name": "Another", "tags": ["idle"]}, fights=3)
