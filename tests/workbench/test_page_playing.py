"""Setting up, playing and understanding a fight, in Chromium."""

import json

import pytest
from builders import SWORD, foe, hero
from driving import expect

pytestmark = pytest.mark.browser
CONTENT = ["../spells"]


def member(bench, name):
    return bench.page.get_by_role("list", name="Turn order").get_by_role("listitem").filter(has_text=name)


def stands(bench, creature, square):
    expect(bench.token(creature)).to_have_attribute("data-at", square)


def by_hand(bench):
    bench.button("Dice").click()
    bench.dialog.get_by_label("Ask me for each die's face").check()
    bench.button("Use these dice").click()
    expect(bench.button("Dice: by hand")).to_be_visible()


def test_a_first_time_user_sees_a_spell_fire_by_following_the_hint(bench):
    expect(bench.page.get_by_text("Choose Frost Tether, pick the Ogre, then End turn")).to_be_visible()
    bench.button("Frost Tether").click()
    bench.click("K4")
    expect(bench.board.locator(".link")).to_have_text("Frost Tether")
    bench.button("End turn").click()
    expect(bench.timeline).to_contain_text("Mira's frost-tether fires (on_target_move).")
    expect(bench.page.get_by_text("Bram's turn", exact=True)).to_be_visible()
    expect(bench.forecast).to_contain_text("cold")


def test_a_pack_with_no_encounter_gets_a_practice_fight(server, visit):
    (server.pack / "encounters/ruined-gate.json").unlink()
    bench = visit()
    bench.button("Frost Tether").click()
    bench.click("I4")
    expect(member(bench, "Brute")).to_contain_text("Frost Tether")
    bench.open("Glowing Embers")
    bench.button("+ Give Glowing Embers").click()
    expect(bench.button("Glowing Embers")).to_be_visible()


def test_a_move_shows_its_path_and_cost_first(stage):
    bench = stage(hero(at="A1"), foe(at="H8"), map={"width": 8, "height": 8, "difficult": ["B1", "B2"]})
    expect(bench.board.locator(".threatened")).to_be_visible()
    bench.hover("B1")
    expect(bench.forecast).to_contain_text("10 ft to B1.")
    expect(bench.board.locator(".route")).to_be_attached()
    bench.hover("H1")
    expect(bench.forecast).to_contain_text("✕")
    bench.click("B1")
    stands(bench, "elara", "B1")
    bench.drag("B1", "C2", "D2")
    stands(bench, "elara", "D2")
    expect(bench.page.get_by_role("group", name="Actions")).to_contain_text("10 ft")


def test_waypoints_and_the_drag_of_a_large_creature(stage):
    bench = stage(hero(at="A1", size="large"), foe(at="H8"))
    bench.drag("B2", "C2")
    stands(bench, "elara", "B1")
    bench.page.keyboard.down("Shift")
    bench.click("B3")
    bench.page.keyboard.up("Shift")
    expect(bench.board.locator(".pin")).to_have_text("1")
    bench.click("D3")
    expect(bench.timeline).to_contain_text("move to: B3 D3")


def test_an_opportunity_attack_is_warned_of_and_then_asked(stage):
    bench = stage(hero(), foe())
    bench.hover("A3")
    expect(bench.forecast).to_contain_text("provokes an opportunity attack from orc (D3)")
    bench.click("A3")
    expect(bench.button("Move anyway")).to_be_visible()
    stands(bench, "elara", "C3")
    bench.button("Move anyway").click()
    question = bench.page.get_by_role("group", name="Question")
    expect(question.locator(".answer")).to_contain_text("reaction")
    question.get_by_role("button", name="No", exact=True).click()
    stands(bench, "elara", "A3")


def test_dice_by_hand_and_an_answer_that_says_what_it_costs_and_whether_it_helps(stage):
    bench = stage(hero(), foe(spells=["shield"], slots={"1": 1}))
    by_hand(bench)
    bench.click("D3")
    bench.button("10").click()  # 10 + 5 hits AC 14, and would miss 19
    expect(bench.page.locator(".answer", has_text="reaction · level 1 slot · ✓ can turn the roll")).to_be_visible()
    bench.button("No").click()
    bench.button("4").click()
    expect(member(bench, "orc")).to_contain_text("24/30")


def test_a_seed_repeats_its_dice(stage):
    bench = stage(hero(weapons=[SWORD | {"bonus": 30, "damage": "1d1000"}]), foe(hp=5000))

    def blow(seed):
        bench.button("Dice").click()
        bench.dialog.get_by_label("Seed").fill(seed)
        bench.button("Use these dice").click()
        expect(bench.dialog).to_have_count(0)
        bench.command("attack")
        story = bench.timeline.inner_text()
        bench.button("Restart").click()
        expect(member(bench, "orc")).to_contain_text("5000/5000")
        return story

    assert blow("a") == blow("a") != blow("b")


def test_an_area_shows_whom_it_catches_and_a_zone_stays(stage):
    others = foe(at="H3"), foe("imp", "I4"), foe("far", "L12")
    bench = stage(hero(spells=["glowing-embers"]), *others, content=CONTENT)
    bench.button("Glowing Embers").click()
    bench.hover("G3")
    expect(bench.forecast).to_contain_text("Catches orc.")
    bench.hover("H4")
    expect(bench.forecast).to_contain_text("Catches orc, imp.")
    expect(bench.board.locator(".caught")).to_have_count(2)
    aimed = bench.board.locator(".aimed .tint").get_attribute("d")
    assert aimed.count("M") == 9
    bench.button("Level 3").click()
    bench.click("H4")
    expect(bench.board.locator(".zone .tint")).to_have_attribute("d", aimed)
    expect(bench.timeline).to_contain_text("slot 3")
    expect(member(bench, "elara")).to_contain_text("concentrating: Glowing Embers")


def test_several_targets_are_picked_and_then_confirmed(stage):
    bench = stage(hero(spells=["bless"]), hero("thorin", "C5"), foe(at="H8"))
    bench.button("Bless").click()
    for number, square in enumerate(["C3", "C5"], 1):
        bench.click(square)
        expect(bench.board.locator(".pin")).to_have_count(number)
    bench.button("Confirm").click()
    expect(member(bench, "thorin")).to_contain_text("Bless")


def test_size_hit_points_and_conditions_are_on_the_board(stage):
    bench = stage(hero(), foe(size="huge"))
    bench.command("damage to: orc amount: 7", "condition to: orc add: prone")
    expect(bench.token("orc").locator(".health")).to_have_text("23")
    expect(bench.token("orc").locator(".badge")).to_have_text("prone")
    widths = [bench.token(name).locator("> .body").bounding_box()["width"] for name in ("elara", "orc")]
    assert widths[1] > 3 * widths[0]


def test_the_computer_plays_both_sides_to_the_end(stage):
    deadly = {"hp": 1, "weapons": [SWORD | {"bonus": 30}]}
    bench = stage(hero(**deadly), foe(**deadly))
    for team in "foes", "party":
        bench.page.get_by_label(f"The computer plays {team}").check()
    expect(bench.page.get_by_text("Over: ")).to_be_visible()


def test_a_turn_is_played_by_keyboard_alone(stage):
    bench = stage(hero(spells=["frost-tether"]), foe(at="F3"), content=CONTENT)
    press = bench.page.keyboard.press

    def tab_to(target):
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            press("Tab")
        pytest.fail("Tab never gets there.")

    bench.page.mouse.move(0, 0)
    tab_to(bench.board)
    for key in "ArrowRight", "Enter":
        press(key)
    stands(bench, "elara", "D3")
    tab_to(bench.button("Frost Tether"))
    for key in "Enter", "ArrowRight", "ArrowRight", "Enter":
        press(key)
    expect(member(bench, "orc")).to_contain_text("Frost Tether")
    tab_to(bench.timeline)
    press("Home")
    stands(bench, "elara", "C3")
    press("Escape")
    stands(bench, "elara", "D3")


def test_a_fight_is_set_up_from_stat_blocks_on_a_painted_map(bench, server):
    bench.tab("Set up")
    bench.button("Remove Skeleton").click()
    bench.button("Wall").click()
    bench.drag("A1", "B1", "C1")
    bench.button("Erase").click()
    bench.click("B1")
    bench.button("Difficult").click()
    bench.click("A8")
    bench.button("Move").click()
    bench.drag("B4", "B3")
    stands(bench, "mira", "B3")
    bench.button("Add a creature").click()
    bench.pick("wolf")
    bench.click("A1")
    expect(bench.toast).to_contain_text("A1")
    for square in "E3", "E4":
        bench.click(square)
    stands(bench, "wolf-2", "E4")
    bench.button("Save as an encounter").click()
    bench.name_it("Wolves")
    expect(bench.toast).to_contain_text("Saved")
    saved = json.loads(server.read("encounters/wolves.json"))
    assert [one["id"] for one in saved["creatures"]] == ["mira", "ogre", "bram", "wolf", "wolf-2"]
    assert set(saved["map"]["blocked"]) == {"G1", "G2", "G7", "G8", "A1", "C1"}
    assert "A8" in saved["map"]["difficult"]
    bench.button("Start the fight").click()
    expect(member(bench, "Wolf 2")).to_be_visible()


@pytest.fixture
def tethered(stage):
    """The orc was pushed, and has then walked two squares with a flat 3 to pay."""
    bench = stage(hero(spells=["frost-tether"]), foe(at="F3"), content=CONTENT)
    bench.replace("2d6", "3")
    bench.button("Replay with the new version").click()
    expect(bench.button("Replay with the new version")).to_have_count(0)
    bench.command("cast spell: frost-tether to: orc", "push to: orc feet: 5", "end-turn", "move to: H3 I3")
    expect(member(bench, "orc")).to_contain_text("27/30")
    return bench


def test_the_timeline_is_a_tree_of_causes_with_each_silence(tethered):
    events = tethered.timeline.get_by_role("treeitem")
    chain = [events.filter(has_text=text) for text in ("G3 → H3", "frost-tether fires", "takes 3 damage")]
    assert [one.get_attribute("aria-level") for one in chain] == ["2", "3", "4"]
    expect(tethered.timeline).to_contain_text("did not fire: the move was forced")
    expect(tethered.timeline).to_contain_text("did not fire: it has already fired this turn")
    chain[1].locator(".mark").click()
    expect(chain[2]).to_be_hidden()
    usual = events.count()
    tethered.page.get_by_label("What the timeline shows").select_option("Every event")
    expect(events.nth(usual + 2)).to_be_attached()


def test_picking_an_event_shows_its_board_and_its_effect(tethered):
    tethered.open("Glowing Embers")
    tethered.timeline.get_by_text("takes 3 damage").click()
    stands(tethered, "orc", "H3")
    expect(tethered.editor.locator(".cause").filter(has_text="on_target_move")).to_be_visible()
    expect(tethered.editor.locator(".cause").filter(has_text='"level"')).to_have_count(0)
    tethered.timeline.get_by_text("the move was forced").click()
    stands(tethered, "orc", "G3")
    expect(member(tethered, "orc")).to_contain_text("30/30")
    tethered.button("Back to now").click()
    stands(tethered, "orc", "I3")


def test_the_same_fight_is_replayed_with_an_edit(tethered):
    tethered.replace("first_per_turn", "every_time")
    tethered.button("Replay with the new version").click()
    expect(member(tethered, "orc")).to_contain_text("24/30")
    tethered.replace('"distance": 60', '"distance": 5')
    tethered.button("Replay with the new version").click()
    expect(tethered.page.locator(".banners")).to_contain_text("The replay stopped before")
    tethered.replace('"distance": 5', '"distance": 60')
    tethered.button("Replay with the new version").click()
    stands(tethered, "orc", "I3")


def test_undo_and_next(tethered):
    tethered.button("Undo").click()
    stands(tethered, "orc", "G3")
    tethered.button("Next (1)").click()
    stands(tethered, "orc", "I3")
