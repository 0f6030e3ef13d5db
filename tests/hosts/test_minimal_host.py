"""A host with no map and no hit points to show, that rolls its own attacks and steps resolutions by hand."""

import pytest

from triggers import Engine, Profile, ScriptedDice, Weapon, load


class Brawl:
    def __init__(self, *faces):
        self.life = {"elara": 20, "mira": 20, "orc": 20}
        self.reacted, self.faces, self.answers, self.questions = set(), list(faces), [], []
        content = load("booming-blade", "sanctuary", "opportunity-attack")
        self.spells = Engine(self, content, dice=ScriptedDice({8: [7]}), host_resolves=["attack", "save", "damage"])

    def creatures(self):
        return list(self.life)

    def is_up(self, name):
        return self.life[name] > 0

    def are_enemies(self, one, other):
        return (one == "orc") != (other == "orc")

    def profile(self, name):
        return Profile(spell_dc=13)

    def weapons(self, name):
        return [Weapon("fist")]

    def can_spend(self, name, kind):
        return name not in self.reacted

    def spend(self, name, kind):
        self.reacted.add(name)

    def distance(self, one, other):
        return 5

    def run(self, act):
        resolution = self.spells.start(act)
        while not resolution.done:
            if question := resolution.question:
                self.questions.append((question.kind, question.who))
                resolution.answer(self.answers.pop(0), question=question.id)
            elif (request := resolution.request).act == "attack":
                resolution.resume(self.punch(request))
            elif request.act == "save":
                resolution.resume(self.faces.pop(0))
            else:
                self.life[request.target] -= request.amount
                resolution.resume()
        return resolution.verdict

    def punch(self, attack):
        if self.run(self.spells.attacks.rolled(attack, self.faces.pop(0), 10)).hit:
            damage = self.run(self.spells.damage.before(attack.attacker, attack.target, 3, "blunt", attack=attack))
            self.life[attack.target] -= damage.amount
            self.run(self.spells.damage.after(damage))
        self.run(self.spells.attacks.finish(attack))

    def attack(self, attacker, target):
        if (attack := self.run(self.spells.attacks.declare(attacker, target, Weapon("fist")))).proceeds:
            self.punch(attack)

    def cast(self, caster, spell, target):
        self.run(self.spells.casts.cast(caster, spell, [target]))

    def walk(self, mover, **how):
        return self.run(self.spells.movement.after_step(self.run(self.spells.movement.before_step(mover, **how))))


def test_booming_blade_booms_once_and_only_on_a_willing_move():
    game = Brawl(15)
    game.cast("elara", "booming-blade", "orc")
    game.walk("orc", movement_type="forced", mode="slide")
    assert game.life["orc"] == 17
    game.walk("orc")
    game.walk("orc")
    assert game.life["orc"] == 10


def test_a_miss_leaves_no_mark():
    game = Brawl(9)
    game.cast("elara", "booming-blade", "orc")
    game.walk("orc")
    assert game.life["orc"] == 20


@pytest.mark.parametrize(
    ("faces", "answers", "hurt"), [((13, 15), [], ["mira"]), ((12, 15), ["elara"], ["elara"]), ((12,), ["no"], [])]
)
def test_sanctuary(faces, answers, hurt):
    game = Brawl(*faces)
    game.answers = answers
    game.cast("elara", "sanctuary", "mira")
    game.attack("orc", "mira")
    assert [name for name, life in game.life.items() if life < 20] == hurt
    assert not (game.faces or game.answers)


def test_only_those_whose_reach_is_left_get_an_opportunity_attack_and_only_once():
    game = Brawl(15)
    game.answers = ["yes"]
    assert game.walk("orc", leaves=["mira"]).proceeds
    game.walk("orc", leaves=["mira"])
    assert (game.questions, game.reacted, game.life["orc"]) == ([("reaction", "mira")], {"mira"}, 17)


def test_a_mover_that_an_opportunity_attack_drops_never_takes_the_step():
    game = Brawl(15)
    game.life["orc"], game.answers = 2, ["yes"]
    assert game.walk("orc", leaves=["elara", "mira"]).stopped == "entity_died"
    assert game.reacted == {"elara"}
