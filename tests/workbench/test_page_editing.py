"""Browsing and editing, in Chromium."""

import json

import pytest
from builders import BURN, effect, spell
from driving import expect

pytestmark = pytest.mark.browser
TETHER = "spells/frost-tether.json"


def test_search_and_filters_find_entries_of_the_pack_and_the_library(bench):
    bench.page.keyboard.press("Control+k")
    found = bench.dialog.get_by_role("listbox").locator(".name")
    bench.dialog.get_by_label("Search").fill("frost")
    expect(found.filter(has_text="Ray of Frost").first).to_be_visible()
    bench.dialog.get_by_label("Source").select_option("pack")
    expect(found).to_have_text(["Frost Tether", "The ruined gate"])
    bench.dialog.get_by_label("Search").fill("")
    bench.dialog.get_by_label("Trigger").select_option("on_enter_area")
    expect(found).to_have_text(["Glowing Embers"])
    expect(bench.dialog.locator(".english")).to_contain_text("3d4 fire damage")
    bench.dialog.get_by_label("Level").select_option("9")
    expect(bench.dialog).to_contain_text("Nothing matches.")


def test_a_bundled_entry_is_read_only_and_can_be_copied(bench, server):
    bench.open("Fireball")
    before = bench.text
    bench.select("8d6")
    bench.page.keyboard.type("9")
    assert bench.text == before
    bench.button("Copy into the pack").click()
    bench.name_it("Frost Tether")
    expect(bench.dialog).to_contain_text("is there already")
    bench.name_it("Big Boom")
    expect(bench.editor).to_contain_text('"id": "big-boom"')
    assert json.loads(server.read("spells/big-boom.json"))["effects"] == json.loads(before)["effects"]


def test_each_template_starts_a_valid_file(bench, server):
    for number, folder in enumerate(["spells", "spells", "spells", "features", "creatures"]):
        bench.button("New").click()
        bench.dialog.get_by_role("radio").nth(number).check()
        bench.name_it(f"Thing {number}")
        expect(bench.page.locator(".reading .english")).to_contain_text(f"Thing {number}")
        expect(bench.page.get_by_text("✓ valid")).to_be_visible()
        assert (server.pack / folder / f"thing-{number}.json").is_file()


def test_a_diagnostic_stands_on_its_word_until_it_is_mended(bench):
    bench.replace("willing", "wiling")
    expect(bench.editor.locator(".squiggle")).to_have_text('"wiling"')
    expect(bench.editor.locator(".diagnostic")).to_contain_text('Did you mean "willing"?')
    bench.replace("wiling", "willing")
    bench.replace('"frequency"', '/* how often */ "frequncy"')
    expect(bench.editor.locator(".squiggle.error")).to_have_text('"frequncy"')
    bench.replace('/* how often */ "frequncy"', '"frequency"')
    expect(bench.editor.locator(".diagnostic")).to_have_count(0)


def test_help_and_completion_follow_the_cursor(bench):
    help_line = bench.page.locator(".help")
    bench.select("on_target_mo")
    expect(help_line).to_contain_text("On each 5-foot step")
    bench.select("movementTy")
    expect(help_line).to_contain_text("One of: any, willing, forced.")
    bench.replace("willing", "fo")
    bench.page.keyboard.press("Control+Space")
    bench.page.get_by_role("option", name='"forced"').click()
    assert json.loads(bench.text)["effects"][0]["trigger"]["movementType"] == "forced"


def insert(bench, word):
    bench.page.keyboard.press("Control+i")
    bench.pick(word)
    expect(bench.dialog).to_have_count(0)


def test_the_palette_puts_each_word_where_it_belongs(bench):
    bench.select("2d6")
    for word in "push", "is_down", "is_turn":
        insert(bench, word)
    bench.select("Frost Tether")
    for word in "on_target_cast", "heal":
        insert(bench, word)
    bench.select("willing")
    insert(bench, "on_target_attack")
    first, second = json.loads(bench.text)["effects"]
    assert first["trigger"]["type"] == "on_target_attack"
    assert [step["type"] for step in first["do"]] == ["damage", "push"]
    assert [test["type"] for test in first["when"]["of"]] == ["is_down", "is_turn"]
    assert (second["trigger"]["type"], [step["type"] for step in second["do"]]) == ("on_target_cast", ["heal"])


def test_the_palette_has_every_word(bench):
    from triggers import authoring

    words = [word for family in authoring.examples().values() for word in family if word != "host"]
    bench.button("Insert").click()
    expect(bench.dialog.get_by_role("listbox").locator(".name")).to_have_text(words)


def test_the_english_and_the_trial_follow_an_edit(bench):
    bench.replace("2d6", "4d4")
    expect(bench.page.locator(".reading .english")).to_contain_text("4d4 cold damage")
    bench.tab("On dummies")
    row = bench.page.get_by_role("row").filter(has_text="willing move")
    expect(row).to_contain_text("10 to foe")
    bench.replace("4d4", "2d8")
    expect(row).to_contain_text("9 to foe")


def test_changes_made_in_another_editor_appear(bench, server):
    server.write(TETHER, server.read(TETHER).replace("2d6", "5d6"))
    expect(bench.editor).to_contain_text("5d6")
    expect(bench.page.locator(".reading .english")).to_contain_text("5d6")
    server.write("spells/spark.json", spell(effect("immediate", BURN), name="Sparkling"))
    server.write(TETHER, server.read(TETHER).replace("5d6", "6d6"))
    expect(bench.editor).to_contain_text("6d6")
    bench.open("Sparkling")


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    bench = visit(theme="dark")

    def brightness():
        return bench.page.evaluate("Number(getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/))")

    assert brightness() < 64
    bench.button("Switch between light and dark").click()
    bench.page.reload()
    expect(bench.editor).to_be_visible()
    assert brightness() > 192
