"""Tests, balance, and that nothing is lost, in Chromium."""

import json
import re

import pytest
from builders import BURN, effect, foe, hero, spell
from driving import expect

pytestmark = pytest.mark.browser
TETHER = "spells/frost-tether.json"
MARKUP = "<img src=x onerror=alert(1)><b id=planted>x</b>"


def test_a_kept_fight_is_a_test_that_passes_until_the_spell_changes(bench, server, cli):
    bench.page.get_by_label("The computer plays foes").uncheck()
    bench.command("cast spell: frost-tether to: ogre", "end-turn", "move to: J4")
    bench.button("Keep as a test").click()
    bench.name_it("It bites")
    expect(bench.editor).to_contain_text("It bites")
    last = json.loads(server.read("scenarios/it-bites.json"))["steps"][-1]
    assert last["expect"]["ogre.hp"] == 59 - sum(last["rolls"]["d6"])
    assert "2 passed" in cli("test", server.pack).stdout
    bench.tab("Tests")
    expect(bench.page.get_by_text("2 scenarios: 2 passed, 0 failed")).to_be_visible()

    bench.open("Frost Tether")
    bench.replace("2d6", "2d6+1")
    expect(bench.page.get_by_text("2 scenarios: 0 passed, 2 failed")).to_be_visible()
    bench.button("Open at step 3").click()
    expect(bench.token("ogre")).to_have_attribute("data-at", "J4")
    expect(bench.page.locator(".banners")).to_contain_text("The test fails at step 3: ogre.hp")
    expect(bench.editor.locator(".cause").filter(has_text="move to: J4")).to_be_visible()


def test_balance_charts_the_saved_version_against_the_edited(server, stage):
    # The foe's first hit ends it. The saved spell needs 20 rounds to win, and the edited one wins at once.
    server.write("spells/a.json", spell(effect("immediate", BURN), duration={"type": "instantaneous"}))
    brute = foe(hp=20, weapons=[{"id": "maul", "bonus": 30, "damage": "9", "damageType": "bludgeoning"}])
    bench = stage(hero(spells=["spark"], hp=1, weapons=[]), brute, content=["../spells"])
    bench.replace('"dice": "1"', '"dice": "20"')
    bench.tab("Balance")
    bench.page.get_by_label("Fights").fill("20")
    bench.button("Simulate").click()
    wins, damage = (bench.page.get_by_role("region", name=name) for name in ("Win rates", "by source"))
    # Wilson's interval for none of 20 ends at 1.96² / (20 + 1.96²).
    cells = wins.get_by_role("row").filter(has_text="party").get_by_role("cell")
    expect(cells).to_contain_text(["party", "0.0% 0.0% to 16.1%", "100.0% 83.9% to 100.0%", "+100.0%"])
    expect(wins.locator("svg text").filter(has_text="100.0%")).to_have_count(2)
    expect(damage.locator("svg")).to_contain_text("spark (party)")
    expect(damage.get_by_role("row").filter(has_text="spark").get_by_role("cell").nth(2)).to_contain_text("20.0")


def test_a_simulation_shows_progress_and_stops(bench):
    bench.tab("Balance")
    bench.page.get_by_label("Fights").fill("4000")
    bench.button("Simulate").click()
    expect(bench.page.get_by_text(re.compile(r"^[1-9]\d* of 4000 fights"))).to_be_visible()
    bench.button("Stop").click()
    expect(bench.page.get_by_text("Stopped after")).to_be_visible()


def test_saving_writes_the_text_as_typed(bench, server):
    expected = server.read(TETHER).replace("2d6", "3d6")
    bench.replace("2d6", "3d6")
    assert "3d6" not in server.read(TETHER)
    bench.page.keyboard.press("Control+s")
    expect(bench.toast).to_contain_text("Saved")
    assert server.read(TETHER) == expected


def test_a_file_that_changed_on_disk_is_overwritten_only_when_asked(bench, server):
    bench.replace("2d6", "3d6")
    server.write(TETHER, server.read(TETHER).replace("2d6", "9d6"))
    bench.page.keyboard.press("Control+s")
    expect(bench.toast).to_contain_text("was not overwritten")
    assert "9d6" in server.read(TETHER)
    bench.button("Load it").click()
    expect(bench.editor).to_contain_text("9d6")
    bench.editor.press("Control+z")
    expect(bench.editor).to_contain_text("3d6")
    server.write(TETHER, server.read(TETHER).replace("9d6", "8d6"))
    bench.button("Overwrite it").click()
    expect(bench.toast).to_contain_text("Saved")
    assert "3d6" in server.read(TETHER)


def test_an_edit_outlives_its_file(bench, server):
    bench.replace("2d6", "3d6")
    (server.pack / TETHER).unlink()
    expect(bench.page.get_by_text("no longer on disk")).to_be_visible()
    bench.page.reload()
    bench.button("Save it again").click()
    expect(bench.toast).to_contain_text("Saved")
    assert "3d6" in server.read(TETHER)


def test_edits_and_the_fight_survive_a_reload_even_at_a_question(stage):
    bench = stage(hero(), foe())
    bench.replace("2d6", "3d6")
    bench.command("damage to: orc amount: 4", "move to: A3")
    bench.page.reload()
    expect(bench.editor).to_contain_text("3d6")
    expect(bench.token("orc").locator(".health")).to_have_text("26")
    bench.button("No").click()
    expect(bench.token("elara")).to_have_attribute("data-at", "A3")


def test_two_tabs_keep_each_others_edits(bench, server):
    other = bench.context.new_page()
    other.goto(server.address)
    expect(other.locator(".cm-content")).to_contain_text("2d6")
    bench.replace("2d6", "3d6")
    expect(other.locator(".cm-content")).to_contain_text("3d6")


def test_a_stopped_server_is_told_of_and_the_page_carries_on_when_it_is_back(bench, server):
    bench.command("move to: C4")
    server.stop()
    banner = bench.page.get_by_text("The server has stopped.")
    expect(banner).to_be_visible()
    bench.replace("2d6", "3d6")
    server.start()
    expect(banner).to_be_hidden()
    expect(bench.page.locator(".reading .english")).to_contain_text("3d6")
    bench.command("move to: D4")
    expect(bench.page.get_by_role("group", name="Actions")).to_contain_text("20 ft")


def test_broken_json_gives_a_message_and_still_a_fight(server, visit):
    server.write(TETHER, server.read(TETHER).replace('"level": 1,', '"level": 1'))
    bench = visit()
    expect(bench.toast).to_contain_text(f"{TETHER} has an error")
    bench.button("Browse").click()
    bench.pick("frost-tether.json")
    expect(bench.editor.locator(".diagnostic")).to_contain_text("invalid-json")
    bench.tab("Tests")
    expect(bench.page.get_by_text("It is not JSON")).to_be_visible()


def test_a_trigger_loop_gives_a_message_and_the_fight_goes_on(stage):
    echo = {"kind": "feature", "id": "echo", "name": "Echo"}
    echo["effects"] = [effect("on_damage_taken", {"type": "heal", "dice": "1"}, BURN)]
    bench = stage(hero(), foe(at="H8", features=["echo"]), content=[echo])
    bench.page.get_by_label("Command").fill("damage to: orc amount: 1")
    bench.page.keyboard.press("Enter")
    expect(bench.toast).to_contain_text(re.compile("echo.*taken back", re.DOTALL))
    bench.click("B3")
    expect(bench.token("elara")).to_have_attribute("data-at", "B3")
    expect(bench.token("orc").locator(".health")).to_have_text("30")


def test_names_and_descriptions_stay_text_on_every_screen(server, stage):
    server.write("spells/a.json", spell(effect("on_target_move", BURN), name=MARKUP, description=MARKUP))
    server.write("scenarios/b.json", {"name": MARKUP, "creatures": [hero()], "steps": [{"do": MARKUP}]})
    creatures = hero(spells=["spark"]) | {"name": MARKUP}, foe(), foe("imp", "H8", team=MARKUP)
    bench = stage(*creatures, content=["../spells"], name=MARKUP, description=MARKUP)

    def is_text(place):
        expect(place.filter(visible=True).first).to_contain_text(MARKUP)
        expect(bench.page.locator("#planted, img[src=x]")).to_have_count(0)

    bench.command("cast spell: spark to: orc")
    for selector in ".link", ".tree", ".roster", ".banners", ".controls", ".reading":
        is_text(bench.page.locator(selector))
    bench.tab("Tests")
    is_text(bench.page.locator(".test"))
    bench.tab("Set up")
    is_text(bench.page.locator(".side .card select"))
    bench.tab("Balance")
    bench.page.get_by_label("Fights").fill("2")
    bench.button("Simulate").click()
    expect(bench.page.locator(".chart svg").first).to_contain_text("<img")
    is_text(bench.page.locator(".figure table"))
    bench.button("Browse").click()
    is_text(bench.dialog)
