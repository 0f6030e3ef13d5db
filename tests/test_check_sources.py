"""`scripts/check_sources.py`, on a made-up spell and a made-up source."""

import json
import runpy
import sys
from pathlib import Path

import pytest
from builders import BURN, effect, spell

SCRIPTS = Path(__file__).parents[1] / "scripts"
RECORD = {
    "level": 1, "casting_time": "action", "range_text": "60 feet", "duration": "instantaneous", "concentration": False,
    "verbal": True, "somatic": True, "material": False, "classes": ["srd_wizard"],
    "desc": "It singes for 3d6.", "higher_level": "Add 1d6 a slot.",
}  # fmt: skip
MINUTE = {"type": "timed", "value": 1, "unit": "minute"}
LEVEL = {"spell": "spark", "edition": "2014", "field": "level", "ours": "1", "source": "2", "reason": "A typo."}


def burning(*more, **amount):
    return {"effects": [effect("immediate", BURN | amount), *more]}


SPARK = spell(
    level=1, edition="2014", credit="SRD 5.1", components=["verbal", "somatic"], duration={"type": "instantaneous"}
) | burning(dice="3d6", perSlot="1d6")
LINGERS = burning(effect("turn_end", BURN), dice="3d6", perSlot="1d6")
CANTRIP = {"level": 0, "desc": "For 1d8.", "higher_level": "It grows by 1d8: 2d8, and then 3d8."}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    def run(ours=None, theirs=None, *, later=None, name="spark", **allowed):
        files = {
            "srd-2014/Spell.json": [{"pk": f"srd_{name}", "fields": RECORD | (theirs or {})}],
            "srd-2024/Spell.json": [{"pk": f"srd-2024_{name}", "fields": RECORD | (later or {})}],
            "own.json": SPARK | (ours or {}),
            "allowed.json": {"sourceErrors": [], "deliberate": []} | allowed,
        }
        for path, data in files.items():
            Path(path).parent.mkdir(exist_ok=True)
            Path(path).write_text(json.dumps(data))
        with pytest.raises(SystemExit) as ended:
            runpy.run_path(str(SCRIPTS / "check_sources.py"), run_name="__main__")
        return ended.value.code, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(SCRIPTS)
    monkeypatch.setattr(sys, "argv", ["check", ".", "--content", "own.json", "--allowed", "allowed.json"])
    return run


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"classes": ["wizard", "paladin"]}, {}),
        ({"castingTime": {"value": 10, "unit": "minute"}}, {"casting_time": "10minutes"}),
        ({"duration": {"type": "timed", "value": 24, "unit": "hour"}}, {"duration": "1 day"}),
        ({"duration": MINUTE} | LINGERS, {}),
        ({"duration": {"type": "permanent"}} | LINGERS, {}),
        ({"area": {"shape": "line", "size": 60}}, {"range_text": "Self", "desc": "A 60-foot line, for 3d6."}),
        ({"omitted": ["The 2d4 of the embers."]}, {"desc": "For 3d6, and then 2d4."}),
        ({}, {"desc": "Roll a d20, and 3d6."}),
        (burning(dice="3d6", plus=2, perSlot="1d6"), {"desc": "For 3d6 + 2."}),
        (burning(dice="3d6", atSlot={"3": "4d6", "5": "5d6"}), {}),
        ({"level": 0} | burning(dice="1d8", atLevel={"5": "2d8", "11": "3d8"}), CANTRIP),
    ],
)
def test_what_agrees(check, ours, theirs):
    status, output = check(ours, theirs)
    assert (status, output.startswith("Compared 1 of 1 spells: 0 differences")) == (0, True), output


@pytest.mark.parametrize(
    ("ours", "theirs", "finding"),
    [
        ({}, {"level": 2}, "level: 1 here, 2"),
        ({}, {"casting_time": "bonus-action"}, "casting time: action here, bonus-action"),
        ({}, {"range_text": "Touch"}, "range: 60 feet here, touch"),
        ({}, {"range_text": "Self", "desc": "Within 60 feet, 3d6."}, "range: 60 feet here, self"),
        ({"area": {"shape": "line", "size": 60}}, {"range_text": "Self", "desc": "30 feet, 3d6."}, "range: 60 feet"),
        ({}, {"duration": "1 minute"}, "duration: instantaneous here, 1 minute"),
        ({"duration": MINUTE}, {}, "duration: 1 minute here, instantaneous"),
        ({"duration": MINUTE | {"unit": "hour"}} | LINGERS, {}, "duration: 1 hour here"),
        ({}, {"concentration": True}, "concentration: no here, yes"),
        ({}, {"verbal": False}, "components: somatic verbal here, somatic"),
        ({"classes": ["wizard"]}, {"classes": ["srd_wizard", "srd_bard"]}, "classes: wizard here, bard wizard"),
        (burning(dice="2d6", perSlot="1d6"), {}, "dice: 2d6 here, none"),
        (burning(dice="3d6"), {}, "dice: none here, 1d6"),
        (burning(dice="3d6", perSlot="3d6"), {}, "dice for each slot: 3d6 here"),
        (burning(dice="1d6"), {"desc": "For 1d6."}, "scaling: none here, 1d6"),
        ({}, {"higher_level": ""}, "dice for each slot: 1d6 here"),
        ({}, {"desc": "For 3d6 + 2."}, "dice: none here, 3d6+2"),
        ({"description": "And 2d4."}, {"desc": "For 3d6, and then 2d4."}, "dice: none here, 2d4"),
        ({"omitted": ["The 2d4."]}, {}, "dice: 2d4 here, none"),
        ({"level": 0} | burning(dice="1d8", atLevel={"5": "2d8"}), CANTRIP, "dice: none here, 3d8"),
        ({"level": 0} | burning(dice="1d8", atLevel={"5": "2d8", "11": "3d8", "17": "4d8"}), CANTRIP, "dice: 4d8"),
    ],
)
def test_what_differs(check, ours, theirs, finding):
    status, output = check(ours, theirs)
    assert (status, f"DIFFERS spark (2014): {finding}" in output) == (1, True), output


def test_a_spell_is_looked_up_in_its_own_edition_and_by_the_sources_spelling(check):
    ours = {"id": "enlarge-reduce-2024", "edition": "2024", "credit": "SRD 5.2"}
    assert check(ours, {"level": 5}, name="enlargereduce")[0] == 0
    assert check(ours, later={"level": 5}, name="enlargereduce")[0] == 1
    assert "id: spark here, none in the source" in check(name="other")[1]


def test_a_check_that_compares_nothing_fails(check):
    status, output = check({"credit": "Not in the SRD"})
    assert (status, "Compared 0 of 1" in output) == (1, True)


def test_allowances(check):
    status, output = check({}, {"level": 2}, sourceErrors=[LEVEL])
    assert (status, output.splitlines()[0]) == (
        0,
        "source error: spark (2014): level: 1 here, 2 in the source. A typo.",
    )
    status, output = check({}, {"level": 2}, deliberate=[LEVEL])
    assert (status, "A typo" in output) == (0, False)
    status, output = check(deliberate=[LEVEL])
    assert (status, output.startswith("STALE spark")) == (1, True)
    assert "DIFFERS" in check({}, {"level": 3}, deliberate=[LEVEL])[1]
    assert check({}, {"level": 2}, deliberate=[LEVEL | {"reason": ""}])[0] == 2
