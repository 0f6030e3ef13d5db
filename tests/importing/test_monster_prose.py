"""The wording of stat blocks, on made-up monsters that are converted and then played."""

import json

import pytest
from bestiary import BITE, CLAW, action, blow, reply

from triggers import Combat, ScriptedDice, load, validate
from triggers.importing.monsters.batch import import_open5e


class Imported:
    """A converted monster on C3, whose turn it is, with ann on D3 and bob on F3. They save at +0 and have AC 10."""

    def __init__(self, folder, data):
        (folder / "in.json").write_text(json.dumps(data))
        (outcome,) = import_open5e([folder / "in.json"], folder / "out", force=True)
        assert validate(outcome.output).diagnostics == []
        self.path, self.block = outcome.output, json.loads(outcome.output.read_text())
        self.omitted = self.block.get("omitted", [])
        assert outcome.status == ("partial" if self.omitted else "whole")
        knife = {"id": "knife", "bonus": 5, "damage": "3", "damageType": "piercing"}
        anyone = {"team": "party", "hp": 50, "ac": 10, "weapons": [knife], "reactions": "never"}
        creatures = [{"id": "it", "from": "mudlark", "team": "fen", "at": "C3", "initiative": 9}]
        creatures += [
            anyone | {"id": n, "at": at, "initiative": i} for n, at, i in (("ann", "D3", 5), ("bob", "F3", 1))
        ]
        self.dice = ScriptedDice()
        self.combat = Combat({"creatures": creatures}, content=load(outcome.output), dice=self.dice)

    def do(self, *commands, **rolls):
        """Play commands that roll exactly these dice, and give the hit points that the party has lost."""
        self.dice.add({int(die[1:]): faces for die, faces in rolls.items()})
        for command in commands:
            assert self.combat.do(command).refusal is None
        assert not self.dice.unused
        return {name: 50 - self.combat[name].hp for name in ("ann", "bob") if self.combat[name].hp != 50}

    def conditions(self, name="ann"):
        return sorted(self.combat[name].conditions)

    def refuses(self, command):
        return self.combat.check(command) is not None


@pytest.fixture
def imported(tmp_path):
    return lambda *actions, **keys: Imported(tmp_path, reply(*actions, **keys))


@pytest.fixture
def whole(imported):
    def whole(*actions, **keys):
        game = imported(*actions, **keys)
        assert game.omitted == []
        return game

    return whole


@pytest.mark.parametrize(
    "desc",
    [
        blow(" plus 2 (1d4) acid damage"),
        "_Melee Weapon Attack:_ +4 to hit, reach 5 ft., one target. "
        "_Hit:_ 5 (1d6+2) piercing damage plus 2 (1d4) acid damage.",
        "***Melee Attack Roll:*** +4, reach 5 ft. **Hit:** 5 (1d6 + 2) Piercing damage plus 2 (1d4) Acid damage",
        "Melee Weapon Attack +4 to hit  reach 5 feet  one creature "
        "Hit 5(1d6 +2) piercing damage and 2 ( 1d4 ) acid damage",
        "<i>Melee Weapon Attack:</i> + 4 to hit, reach 5', one target.<br>"
        "Hit: 5 (1d6&nbsp;+ 2) piercing damage, plus 2 (1d4) acid damage.",
        "Melee Weapon Attack: +4 to hit, 5 ft., one target, 5 (1d6+2) piercing damage + 2 (1d4) acid damage.",
    ],
)
def test_an_attack_in_any_hand(whole, desc):
    extra = {"extraDamage": [{"damage": "1d4", "damageType": "acid"}]}
    bite = {"id": "bite", "bonus": 4, "reach": 5, "damage": "1d6+2", "damageType": "piercing"}
    assert whole(action("Bite", desc)).block["weapons"] == [bite | extra]


@pytest.mark.parametrize(
    "desc",
    [
        "The mudlark spews silt in a 15-foot cone. Each creature in that area must make a DC 12 Dexterity saving "
        "throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one.",
        "*Dexterity Saving Throw:* DC 12, each creature in a 15-foot Cone. "
        "*Failure:* 7 (2d6) Acid damage. *Success:* Half damage.",
        "A 15-foot cone of silt bursts from the mudlarks gullet. Each creature in the area makes a DC 12 DEX save  "
        "taking 7 (2d6) acid damage on a failure or half damage on a success.",
        "The mudlark's gullet swells. Each creature in a 15 ft. cone must make a DC12 Dex save. On a failure, a "
        "creature takes 7 (2d6) acid damage. On a success, a creature takes half the damage.",
    ],
)
def test_a_breath_in_any_hand(whole, desc):
    game = whole(BITE, action("Silt (Recharge 5\u20136)", desc))
    assert game.do("use silt at: E3", d20=[11, 12], d6=[3, 4]) == {"ann": 7, "bob": 3}
    game.do(*["end-turn"] * 3, d6=[4])
    assert game.refuses("use silt at: E3")
    game.do(*["end-turn"] * 3, d6=[5])
    assert not game.refuses("use silt at: E3")


@pytest.mark.parametrize(
    ("desc", "lists"),
    [
        ("The mudlark makes three attacks: one with its bite and two with its claws.", ["bite claw claw"]),
        ("The mudlark makes one **Bite** attack and two **Claw** attacks.", ["bite claw claw"]),
        ("The mudlark attacks once with its bite and twice with its claws", ["bite claw claw"]),
        ("The mudlark attacks with its bite and its claw.", ["bite claw"]),
        ("The mudlark makes two Bite or Claw attacks.", ["bite bite", "bite claw", "claw claw"]),
        ("The mudlark makes two melee attacks, each one with a different weapon.", ["bite claw"]),
        (
            "The mudlark makes two Claw attacks. It can replace one attack with a use of Croak.",
            ["claw claw", "claw croak"],
        ),
        ("The mudlark can use its Croak. It then makes two claw attacks.", ["claw claw croak"]),
    ],
)
def test_multiattack(whole, desc, lists):
    croak = action("Croak", "Wisdom Saving Throw: DC 11, one creature within 30 feet. Failure: 3 (1d6) Psychic damage.")
    runs = whole(action("Multiattack", desc), BITE, CLAW, croak).block["multiattack"]
    assert sorted(" ".join(sorted(run)) for run in (runs if isinstance(runs[0], list) else [runs])) == lists


def test_a_poison_lasts_until_a_later_save(whole):
    rider = ", and the target must succeed on a DC 12 CON save or be poisoned for 1 minute. The target can repeat the "
    game = whole(action("Bite", blow(rider + "save at the end of each of its turns, ending the effect on a success")))
    game.do("attack", "end-turn", "end-turn", d20=[10, 11, 11], d6=[1])
    assert game.conditions() == ["poisoned"]
    game.do(*["end-turn"] * 3, d20=[12])
    assert game.conditions() == []


@pytest.mark.parametrize(("face", "conditions"), [(12, []), (8, ["poisoned"]), (7, ["paralyzed", "poisoned"])])
def test_a_save_that_fails_by_five(whole, face, conditions):
    rider = ". The target must succeed on a DC 12 Constitution saving throw or be poisoned for 1 hour. If the save "
    game = whole(action("Bite", blow(rider + "fails by 5 or more, it is also paralyzed for the same duration")))
    game.do("attack", d20=[10, face], d6=[1])
    assert game.conditions() == conditions


def test_a_grapple_restrains_and_ties_up_the_jaws(whole):
    rider = ", and the target is grappled (escape DC 13). Until this grapple ends, the target is restrained, and the "
    game = whole(action("Bite", blow(rider + "mudlark can't bite another target")))
    game.do("attack", d20=[10], d6=[1])
    assert game.conditions() == ["grappled", "restrained"]
    game.do("end-turn", "end-turn", "teleport by: bob to: bob at: C4", "end-turn")
    assert game.do("attack to: bob") == {"ann": 3}


def test_two_hands_make_a_second_weapon(whole):
    more = " plus 2 (1d4) acid damage"
    game = whole(action("Gaff", blow(f"{more}, or 6 (1d8 + 2) piercing damage{more} if used with two hands")))
    assert game.do("attack with: gaff-two-handed", d20=[10], d8=[8], d4=[1]) == {"ann": 11}


def test_other_dice_when_it_is_hurt(whole):
    game = whole(action("Bite", blow(", or 2 (1d4) piercing damage if the mudlark has half of its hp or fewer")))
    assert game.do("damage to: it amount: 20", "attack", d20=[10], d4=[4]) == {"ann": 4}


def test_legendary_actions_strike_move_and_cast(whole):
    spells = "The mudlark casts one of the following spells, using CHA as the spellcasting ability (spell save DC 13):"
    game = whole(
        BITE,
        action("Spellcasting", spells + "<br>At will: _magic missile_"),
        action("Lunge", "The mudlark moves up to half its Speed, and it makes one Bite attack.", "LEGENDARY_ACTION"),
        action("Darts (Costs 2 Actions)", "The mudlark casts Magic Missile (level 2 version).", "LEGENDARY_ACTION"),
    )
    game.do("end-turn", "end-turn", "answer lunge", "answer bob")
    assert game.do("answer E2", d20=[10], d6=[1]) == {"bob": 3}
    assert game.do("end-turn", "answer darts", "answer ann", d4=[1] * 4) == {"ann": 8, "bob": 3}


def test_lists_of_spells(imported):
    slots = "The mudlark is a 3rd-level spellcaster. Its spellcasting ability is Charisma (spell save DC 13, +5 to hit "
    slots += "with spell attacks).\n* Cantrips (at will): *fire bolt*, light\n* 1st level (4 slots): shield, bog call"
    innate = "The mudlark can innately cast the following spells, requiring no components:\n"
    innate += "2/day each: blur, invisibility (self only)\n1/day: web, shatter"
    game = imported(traits={"Spellcasting": slots, "Innate Spellcasting": innate})
    numbers = [game.block[key] for key in ("level", "spellDc", "spellAttack", "slots", "spells")]
    assert numbers == [3, 13, 5, {"1": 4}, ["fire-bolt", "shield"]]
    assert game.block["innate"]["invisibility"] == {"uses": 2, "silent": True, "selfOnly": True}
    assert game.omitted == ["The spell bog call: a spell that is not bundled."]
    game.do("cast spell: web at: K9", *["end-turn"] * 3)
    assert game.refuses("cast spell: shatter at: K9")
    assert not game.refuses("cast spell: blur")


def test_a_reaction_strikes_back(whole):
    snap = action("Snap", "When damaged by a melee weapon attack, the mudlark attacks with its bite.", "REACTION")
    game = whole(BITE, snap)
    assert game.do("end-turn", "attack", "answer yes", d20=[10, 10], d6=[1]) == {"ann": 3}


def test_a_trait_goes_by_its_words_and_not_by_its_name(imported):
    usual = "The mudlark has advantage on saves against spells and other magical effects."
    assert imported(traits={"Oily Hide": usual}).block["features"] == ["magic-resistance"]
    for name in "Magic Resistance", "Keen Smell", "Amphibious":
        game = imported(traits={name: "The mudlark can breathe smoke, and takes no damage from a spell attack."})
        assert "features" not in game.block
        assert [line.partition(":")[0] for line in game.omitted] == [name]


def test_what_a_bundled_trait_omits_the_monster_omits(imported):
    swarm = "The swarm can occupy another creature's space and vice versa, and the swarm can move through any opening "
    swarm += "large enough for a Tiny eel. The swarm can't regain hit points or gain temporary hit points."
    assert "Swarm: stopping in another creature's space." in imported(traits={"Swarm": swarm}, name="Eel Swarm").omitted


def test_defenses(imported):
    shown = {"damage_resistances_display": "Cold; bludgeoning, piercing and slashing from nonmagical attacks"}
    shown |= {"damage_immunities_display": "acid; fire while in mud", "damage_immunities": ["acid", "poison"]}
    game = imported(resistances_and_immunities=shown)
    assert game.block["resistances"] == [
        "cold",
        {"types": ["bludgeoning", "piercing", "slashing"], "unless": ["magical"]},
    ]
    assert game.block["immunities"] == ["acid"]
    assert "fire while in mud" in game.omitted[0]
    assert "not poison" in game.block["description"]


def test_a_rider_that_is_not_read_goes_to_the_referee(imported):
    game = imported(action("Bite", blow(". The target forgets its own name")))
    assert game.omitted == ["Bite: read only in part."]
    assert game.do("attack", d20=[10], d6=[1]) == {"ann": 3}
    assert "The target forgets its own name." in [getattr(event, "text", None) for event in game.combat.events]


SOUND = [
    blow(" plus 2 (1d4) acid damage"),
    blow(". If the target is Large or smaller, it is grappled (escape DC 12)"),
    blow(". A humanoid slain by this attack rises 24 hours later as a mudlark"),
    "The mudlark spits silt in a 20-foot line that is 10 feet wide. Each creature in that line must succeed on a "
    "DC 12 Strength saving throw or be knocked prone.",
    "The mudlark casts Blur, requiring no Material components.",
]


@pytest.mark.parametrize("desc", SOUND)
@pytest.mark.parametrize("more", [" It then takes 3 (1d6) damage per league.", " This works only at dusk."])
def test_no_added_rule_passes_in_silence(imported, desc, more):
    assert imported(action("Trick", desc)).omitted == []
    for changed in desc + more, desc[:-1] + "," + more.lower(), more.strip() + " " + desc:
        assert [line[:6] for line in imported(action("Trick", changed)).omitted][:1] == ["Trick:"], changed


@pytest.mark.parametrize("name", ["Bite (Eel Form Only)", "Bite (Only at Dusk)"])
def test_a_limit_that_is_not_kept_is_named(imported, name):
    assert [line[:5] for line in imported(action(name, blow())).omitted] == ["Bite:"]
