"""Files as people save them, and what is said of those that are wrong."""

import ast
import json
import re
from pathlib import Path

import pytest
from builders import BURN, END, effect, foe, hero, spell
from jsonschema import Draft202012Validator

import triggers
from triggers import Combat, ContentError, describe, load, load_settings, run_scenario, schema, validate
from triggers.content import bundled

ROOT = Path(__file__).parent.parent
CLEAN = json.dumps(
    spell(effect({"type": "on_target_move", "movementType": "willing"}, BURN | {"dice": "1d8+2"}), name="Étincelle"),
    indent=2,
    ensure_ascii=False,
)
SAVED_AS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "letter case": CLEAN.replace('"fire"', '"Fire"').replace("on_target_move", "ON_TARGET_MOVE").encode(),
    "dice": CLEAN.replace("1d8+2", " 1D8 + 2").encode(),
    "quoted number": CLEAN.replace(": 60", ': "60"').encode(),
    "float": CLEAN.replace(": 60", ": 60.0").encode(),
    "null": CLEAN.replace('"level"', '"description": null, "level"').encode(),
    "comments": f"// a note\n{CLEAN}".replace('"level"', '/* "x": */ "level"').encode(),
    "trailing comma": CLEAN.replace('"fire"', '"fire",').encode(),
    "no-break space": CLEAN.replace('  "level"', '\xa0 "level"').encode(),
}


def problems(tmp_path, document):
    path = tmp_path / "file.json"
    path.write_text(document if isinstance(document, str) else json.dumps(document, indent=2), "utf-8")
    return validate(path).diagnostics


@pytest.mark.parametrize("form", SAVED_AS)
def test_an_untidy_file_loads_as_the_clean_one_with_a_warning(tmp_path, form):
    (path := tmp_path / "spark.json").write_bytes(SAVED_AS[form])
    assert load(path)["spark"].to_json() == load(json.loads(CLEAN))["spark"].to_json()
    assert {found.code for found in validate(path).diagnostics} == {"not-canonical"}


def test_crlf_is_no_fault_and_keeps_lines_true(tmp_path):
    (path := tmp_path / "spark.json").write_bytes(CLEAN.replace("willing", "wiling").replace("\n", "\r\n").encode())
    (found,) = validate(path).diagnostics
    assert CLEAN.splitlines()[found.line - 1][found.column - 1 :] == '"willing"'
    assert (found.code, found.suggestion, found.pointer) == (
        "invalid-value",
        "willing",
        "/effects/0/trigger/movementType",
    )


def test_comment_marks_inside_text_are_text():
    entry = spell(description="see http://a/b, /* this */ and [1,]")
    assert load(entry)["spark"].description == entry["description"]


def test_untidy_scenarios_and_settings_load_too(tmp_path):
    (tmp_path / "combat.json").write_text('{"opportunityAttacks": {"enabled": "False",},} // off', "utf-16")
    steps = [{"do": "attack", "rolls": {"D20": ["15"], "d6": [1]}, "expect": {"orc.hp": "27"}}]
    steps += [{"do": "move west", "expect": {"Elara.at": "b3", "asks": None}}]
    scenario = {"rules": "combat.json", "creatures": [hero("Elara", "c3", hp="30"), foe()], "steps": steps}
    (tmp_path / "scenario.json").write_text(json.dumps(scenario), "utf-8-sig")
    assert run_scenario(tmp_path / "scenario.json").report == ""


def test_teams_differing_only_in_letter_case_are_one():
    assert Combat({"creatures": [hero(), hero("mira", "A1", team="Party ")]}).teams == ["party"]


def test_loading_leaves_the_callers_dict_alone():
    document = spell(level="1")
    assert (load(document)["spark"].level, document["level"]) == (1, "1")


SUSTAIN = {"actionType": "action", "optional": True}
BAD_SHAPES = {
    "movement type": (spell(effect({"type": "on_target_move", "movementType": "wiling"})), "invalid-value"),
    "no sustain cost": (spell(effect("on_caster_action")), "missing-key"),
    "stray sustain cost": (spell(effect({"type": "turn_end", "sustainCost": SUSTAIN})), "unknown-key"),
    "stray qualifier": (spell(effect({"type": "on_target_move", "role": "actor"})), "unknown-key"),
    "unknown key": (spell(colour="red"), "unknown-key"),
    "misspelt key": (spell(effect("immediate", {"type": "damage", "dice": "1", "damagetype": "fire"})), "unknown-key"),
    "misspelt step": (spell(effect("immediate", BURN | {"type": "damgae"})), "invalid-value"),
    "bare trigger": (spell({"trigger": "immediate", "do": []}), "wrong-type"),
    "dice": (spell(effect("immediate", BURN | {"dice": "1d"})), "invalid-value"),
    "too many dice": (spell(effect("immediate", BURN | {"dice": "99999d6"})), "invalid-value"),
    "answer as id": (spell(id="yes"), "invalid-value"),
    "host's word": (spell(effect("immediate", {"type": "acme:zap"})), "invalid-value"),
    "newer": (spell(formatVersion=2), "newer-format"),
}


@pytest.mark.parametrize("mistake", BAD_SHAPES)
def test_one_mistake_gives_one_message_and_the_schema_agrees(tmp_path, mistake):
    document, code = BAD_SHAPES[mistake]
    assert [found.code for found in problems(tmp_path, document)] == [code]
    published = Draft202012Validator(json.loads((ROOT / "schemas/spell.schema.json").read_text()))
    assert published.is_valid(spell())
    assert not published.is_valid(document)


def test_all_the_problems_of_a_file_come_in_one_run(tmp_path):
    document = spell(effect({"type": "on_target_move", "movementType": "wiling"}, BURN | {"dice": "x"}), level=12)
    assert [found.pointer for found in problems(tmp_path, document)] == [
        "/level",
        "/effects/0/trigger/movementType",
        "/effects/0/do/0/dice",
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "invalid-json"),
        ('{"id": "spark" "name": 1}', "invalid-json"),
        ("[" * 100_000, "over-limit"),
        ("[" * 60 + "]" * 60, "over-limit"),
        ('{"level": ' + "9" * 5000 + "}", "over-limit"),
        (" " * 8_000_001, "over-limit"),
        ("[1, 2]", "unknown-kind"),
        (CLEAN.replace('"level": 0', '"level": 0, "level": 1'), "duplicate-key"),
        (CLEAN.replace(": 60", ": NaN"), "wrong-type"),
        (CLEAN.replace(": 60", ': "1,000"'), "wrong-type"),
    ],
    ids=lambda value: value[:16],
)
def test_text_that_cannot_be_read(tmp_path, text, code):
    assert [found.code for found in problems(tmp_path, text)] == [code]


@pytest.mark.parametrize(
    ("document", "code"),
    [
        (spell(effect("immediate", {"type": "cancel"})), "misplaced"),
        (spell(effect({"type": "on_target_attack", "timing": "after"}, {"type": "redirect"})), "misplaced"),
        (spell(effect("immediate", BURN | {"who": "actor"})), "no-such-role"),
        (spell(effect("turn_end", {"type": "spend", "counter": "uses"})), "unknown-reference"),
        (spell(effect("on_enter_area", BURN | {"who": "actor"})), "unknown-reference"),
        (spell(effect("turn_end", {"type": "save", "ability": "wisdom", "onFail": [END, BURN]})), "unreachable-step"),
        (spell(effect("on_target_move", {"type": "push", "feet": 5})), "self-trigger"),
        ({"creatures": [hero(features=["sanctuary"])]}, "unknown-reference"),
        ({"creatures": [hero()], "content": ["nowhere.json"]}, "unknown-reference"),
        ({"creatures": [hero()], "content": [spell(), spell()]}, "duplicate-id"),
        ({"creatures": [hero(), foe(at="C3")]}, "bad-square"),
        ({"creatures": [hero()], "steps": [{"do": "attack to: ork"}]}, "unknown-reference"),
        ({"creatures": [hero()], "steps": [{"do": "atack"}]}, "bad-step"),
    ],
)
def test_what_would_load_and_then_misbehave(tmp_path, document, code):
    assert [found.code for found in problems(tmp_path, document)] == [code]


def encounter(*creatures, **keys):
    return {"creatures": list(creatures), **keys}


def block(name, base):
    return {"kind": "creature", "id": name, "from": base}


OGRE = {"id": "grub", "from": "ogre", "team": "foes", "at": "B2"}
BAD_CREATURES = {
    "inside a body": (encounter(OGRE, hero()), "bad-square", "/creatures/1/at", '"C3"', "taken by grub"),
    "a body over another": (encounter(hero(), OGRE), "bad-square", "/creatures/1/at", '"B2"', "taken by elara"),
    "over the dying": (
        encounter(hero(hp=0, maxHp=9, deathSaves=True), OGRE, rules="2014"),
        "bad-square", "/creatures/1/at", '"B2"', "taken by elara",
    ),
    "over a wall": (encounter(OGRE, map={"blocked": ["C3"]}), "bad-square", "/creatures/0/at", '"B2"', "blocked"),
    "past the last column": (encounter(OGRE | {"at": "L1"}), "bad-square", "/creatures/0/at", '"L1"', "off the map"),
    "past the last row": (encounter(foe(at="A11", size="huge")), "bad-square", "/creatures/0/at", '"A11"', "3 by 3"),
    "multiattack": (
        encounter(foe(multiattack=["sword", "swrod"])),
        "unknown-reference", "/creatures/0/multiattack/1", '"swrod"', "no weapon",
    ),
    "multiattack of a stat block": (
        block("brute", "ogre") | {"multiattack": [["javelin"], ["greatclub", "bite"]]},
        "unknown-reference", "/multiattack/1/1", '"bite"', "no weapon",
    ),
    "unknown from": (
        encounter(OGRE | {"from": "orge"}), "unknown-reference", "/creatures/0/from", '"orge"', "no stat block"
    ),
    "from itself": (block("elk", "elk"), "unknown-reference", "/from", '"elk"', "elk -> elk"),
}  # fmt: skip


@pytest.mark.parametrize("mistake", BAD_CREATURES)
def test_a_bad_creature_is_reported_at_its_place(tmp_path, mistake):
    document, code, pointer, value, words = BAD_CREATURES[mistake]
    (found,) = problems(tmp_path, document)
    assert (found.code, found.pointer) == (code, pointer)
    assert (tmp_path / "file.json").read_text().splitlines()[found.line - 1][found.column - 1 :].startswith(value)
    assert words in found.message


def test_bodies_may_touch_each_other_and_the_edge(tmp_path):
    assert not problems(tmp_path, encounter(OGRE, hero(at="D3"), foe(at="J10", size="huge")))


def test_stat_blocks_that_come_from_each_other_are_each_reported(tmp_path):
    for name, base in ("hen", "egg"), ("egg", "hen"):
        (tmp_path / f"{name}.json").write_text(json.dumps(block(name, base), indent=2))
    egg, hen = validate(tmp_path).diagnostics
    assert {(found.code, found.pointer, found.line) for found in (egg, hen)} == {("unknown-reference", "/from", 4)}
    assert "egg -> hen -> egg" in egg.message
    assert "hen -> egg -> hen" in hen.message


def test_ids_need_be_unique_only_within_a_pack(tmp_path):
    for name in "one", "other":
        (tmp_path / name).mkdir()
        (tmp_path / name / "spark.json").write_text(CLEAN, "utf-8")
    assert validate(tmp_path / "one", tmp_path / "other").ok
    assert [found.code for found in validate(tmp_path).diagnostics] == ["duplicate-id"]
    (tmp_path / "other" / ".triggers-pack").touch()
    assert validate(tmp_path).ok


def test_a_users_content_shadows_the_bundled():
    combat = Combat({"creatures": [hero(spells=["sanctuary"]), foe()], "content": [spell(id="sanctuary")]})
    assert combat.do("cast spell: sanctuary to: orc")
    assert combat["orc"].hp == 29


def test_load_takes_ids_and_suggests():
    assert list(load("sanctuary", "sentinel")) == ["sanctuary", "sentinel"]
    with pytest.raises(ContentError, match='Did you mean "sanctuary"'):
        load("sanctary")


@pytest.mark.parametrize(
    "slip", [lambda: load(["shield"]), lambda: validate(["a.json"]), lambda: Combat({}, content="spark.json")]
)
def test_a_wrong_argument_says_what_was_expected(slip):
    with pytest.raises(TypeError, match="Expected"):
        slip()


def test_the_preset():
    settings = load_settings("5e")
    assert (settings.reaction_refresh, settings.opportunity_attacks.requires_melee_weapon) == ("turn_start", False)
    assert load_settings().reaction_refresh == "round_start"


def test_describe_goes_by_the_effects():
    text = describe(load(json.loads(CLEAN) | {"description": "Heals everyone."})["spark"])
    assert "After the target moves willingly:\n  - the target takes 1d8+2 fire damage" in text
    assert "Heals" not in text


@pytest.mark.parametrize("kind", ["spell", "feature", "encounter", "combat"])
def test_every_field_of_a_schema_is_described(kind):
    def undescribed(node):
        if isinstance(node, dict):
            # An editor shows the last description that it meets, so only the word that matches may describe `type`.
            keys = {} if "allOf" in node else node.get("properties", {})
            yield from (key for key, field in keys.items() if field is not True and not field.get("description"))
            node = {key: part for key, part in node.items() if key != "if"}
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from undescribed(child)

    published = json.loads((ROOT / f"schemas/{kind}.schema.json").read_text())
    Draft202012Validator.check_schema(published)
    assert published == triggers.schema(kind)
    assert list(undescribed(published)) == []


def test_the_bundled_library_is_clean_and_states_its_sources():
    assert validate(ROOT / "spells").diagnostics == []
    assert sorted(load()) == sorted(path.stem for path in (ROOT / "spells").rglob("*.json"))
    assert all(entry.credit and entry.description for entry in load().values())
    assert all(entry.edition or entry.credit == "SRD 5.1 and 5.2" for entry in load().values())
    assert validate(ROOT / "creatures").diagnostics == []


def test_no_python_names_a_library_entry():
    # The standard actions are commands, which find their files by their own verbs.
    ids = {*load(), *bundled.creature_paths()} - {*bundled.standard_actions()}
    # An id of one word may be a word of the language too, so it counts only as a whole string.
    words = set(re.findall(r"[a-z_]+", json.dumps([schema(kind) for kind in ("feature", "encounter")])))
    phrases = {name: name.replace("-", "-" if name == "opportunity-attack" else "[-_ ]") for name in ids if "-" in name}
    found = []
    for path in (ROOT / "triggers").rglob("*.py"):
        text = path.read_text("utf-8")
        strings = {node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)}
        hyphened = re.sub("[_ ]", "-", text.lower())
        named = [name for name in phrases if name in hyphened and re.search(rf"(?i)\b{phrases[name]}\b", text)]
        found += ((path.name, hit) for hit in (*named, *strings & ids - words))
    assert set(found) == {("words.py", "slow")}  # a weapon's mastery


def test_levels_are_described_from_the_lowest_up_in_whatever_order_a_tool_saved_them():
    growing = BURN | {"atLevel": {"11": "3d6", "17": "4d6", "5": "2d6"}}
    text = describe(load(spell(effect("immediate", growing), targets={"atLevel": {"11": 3, "5": 2}}))["spark"])
    assert re.findall(r"from level (\d+)", text) == ["5", "11", "5", "11", "17"]
