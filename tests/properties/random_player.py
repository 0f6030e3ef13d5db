"""Random encounters, and a player that gives legal and illegal commands in them."""

from triggers import commands, load

LIBRARY = load()
SPELLS = sorted(name for name, entry in LIBRARY.items() if entry.kind == "spell")
FEATURES = sorted(name for name, entry in LIBRARY.items() if entry.kind == "feature" and not entry.universal)
UNDO = "undo"
"""The one input that is no command."""

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
DAMAGE_TYPES = ("fire", "cold", "thunder", "slashing", "piercing", "radiant")
CONDITIONS = (
    "blinded", "charmed", "frightened", "grappled", "incapacitated", "invisible", "paralyzed", "petrified",
    "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip
DIRECTIONS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
WEAPONS = (
    {"id": "sword", "bonus": 5, "damage": "1d8+3", "damageType": "slashing"},
    {"id": "dagger", "bonus": 5, "damage": "1d4+2", "damageType": "piercing", "reach": 5, "range": 20,
     "longRange": 60, "tags": ["finesse", "light"]},
    {"id": "hatchet", "bonus": 4, "damage": "1d6+1", "damageType": "slashing", "tags": ["light", "magical"]},
    {"id": "bite", "bonus": 6, "damage": "1d6", "damageType": "piercing", "extraDamage": [
        {"damage": "1d6", "damageType": "fire"}], "onHit": [
        {"type": "save", "ability": "strength", "dc": 13, "onFail": [{"type": "condition", "condition": "prone"}]},
        {"type": "flag", "flag": "no_healing", "until": {"type": "turn_start", "of": "owner"}}]},
    {"id": "tentacle", "bonus": 6, "damage": "1d4", "damageType": "cold", "reach": 10, "onHit": [
        {"type": "start", "feature": "grapple-hold", "with": {"dc": 12, "reach": 10}}, {"type": "exhaust"}]},
    {"id": "glaive", "bonus": 4, "damage": "1d10-1", "damageType": "slashing", "reach": 10, "tags": ["polearm"]},
    {"id": "bow", "bonus": 6, "damage": "1d6", "damageType": "piercing", "range": 80},
)  # fmt: skip
SIDES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
SCORCH = {"type": "save", "ability": "dexterity", "dc": 13, "halfOnSuccess": True,
          "onFail": [{"type": "damage", "dice": "3d6", "damageType": "fire"}]}  # fmt: skip


def power(name, step, **keys):
    return {
        "kind": "feature",
        "id": name,
        "name": name,
        **keys,
        "effects": [{"trigger": {"type": "immediate"}, "do": [step]}],
    }


BREATH = power("breath", SCORCH, cost="action", recharge=5, area={"shape": "cone", "size": 15})
LEGENDARY = [
    power("swipe", {"type": "attack"}, cost="legendary", range={"type": "ranged", "distance": 10}),
    power("gust", {"type": "push", "feet": 10}, cost="legendary", legendaryCost=2, uses=3, area={"size": 10}),
]


def square(column, row):
    return f"{chr(ord('A') + column - 1)}{row}"


def some(rng, things, most):
    return rng.sample(things, rng.randint(0, min(most, len(things))))


def random_encounter(rng, content=(), featured=None):
    """A small, crowded fight. Most creatures have each entry of `content`, and the `featured` bundled one."""
    width, height = rng.choice([(4, 4), (5, 5), (6, 5), (8, 8), (14, 3)])
    squares = [square(column, row) for column in range(1, width + 1) for row in range(1, height + 1)]
    rng.shuffle(squares)
    count, walls = rng.choice([2, 4, 5, 6, 8]), rng.choice([0, len(squares) // 10, len(squares) // 5])
    # A few spells shared by all meet each other far more often than the whole library would.
    spells = rng.sample([spell for spell in SPELLS if spell != featured], 2 if content else rng.choice([2, 4, 9]))
    features = rng.sample([name for name in FEATURES if name != featured], 1 if content else 4)
    creatures = []
    for n in range(count):
        size, at = _room_for(rng, squares, walls + count - n)
        creatures.append(random_creature(rng, f"c{n}", at, spells, features) | ({"size": size} if size else {}))
    shared = [(entry["id"], "level" in entry) for entry in content]
    for name, is_spell in (*shared, *([(featured, featured in SPELLS)] if featured else [])):
        for creature in (creatures[0], *(other for other in creatures[1:] if rng.random() < 0.7)):
            creature["spells" if is_spell else "features"].append(name)
    return {
        "rules": random_rules(rng),
        "content": list(content),
        "map": {
            "width": width,
            "height": height,
            "blocked": squares[:walls],
            "difficult": some(rng, squares[walls:], 6),
            "halfCover": some(rng, squares[walls:], 2),
            "threeQuartersCover": some(rng, squares[walls:], 1),
        },
        "creatures": creatures,
    }


def _room_for(rng, free, needed):
    """A size and a square that it fits on. It takes its squares out of `free`, and leaves enough for the rest."""
    size = rng.choice(list(SIDES)) if rng.random() < 0.45 else None
    side = SIDES[size or "medium"]
    for at in free if len(free) - side * side >= needed - 1 else ():
        body = {square(ord(at[0]) - 64 + x, int(at[1:]) + y) for x in range(side) for y in range(side)}
        if body <= set(free):
            free[:] = [place for place in free if place not in body]
            return size, at
    return None, free.pop()


def random_rules(rng):
    def mostly():
        return rng.random() < 0.8

    extras = {key: True for key in ("creatureCover", "chooseOrder", "rollInitiative") if not mostly()}
    if (preset := rng.choice([None, "5e", "2014", "2024"])) is not None:
        return {"preset": preset} | extras | ({} if mostly() else {rng.choice(["dying", "wakeProne"]): mostly()})
    return extras | {
        "opportunityAttacks": {
            "enabled": mostly() or mostly(),
            "requiresMeleeWeapon": mostly(),
            "oneReactionPerRound": mostly(),
            "disengageAction": {"enabled": mostly(), "consumesAction": mostly()},
        },
        "reactionRefresh": rng.choice(["round_start", "turn_start"]),
        "attackDice": "1d20" if mostly() else "2d10",
    }


def random_creature(rng, name, at, spells, features):
    most = rng.choice([8, 30, 90, 200])
    creature = {
        "id": name,
        "team": rng.choice(["red", "blue", "red", "blue", "green"]),
        "at": at,
        "hp": rng.choice([most, most, most, most // 2, most // 2, 0 if rng.random() < 0.2 else 1]),
        "maxHp": most,
        "ac": rng.randint(8, 17),
        "speed": rng.choice([30, 30, 30, 25, 60]),
        "level": rng.choice([1, 5, 11, 17]),
        "attacks": rng.randint(1, 2),
        "modifiers": {ability: rng.randint(-2, 5) for ability in some(rng, ABILITIES, 3)},
        "spellAttack": rng.randint(3, 9),
        "spellDc": rng.randint(10, 18),
        "spellModifier": rng.randint(-1, 5),
        "slots": {str(level): rng.randint(0, 6) for level in (1, 2, 3, 4, 5, 7, 9)},
        "spells": [spell for spell in spells if rng.random() < 0.6],
        "features": [feature for feature in features if rng.random() < 0.5],
        "weapons": rng.sample(WEAPONS, rng.choice([0, 1, 2, 2, 2, 3, 3])),
        "reactions": rng.choice(["ask", "ask", "ask", "always", "always", "never"]),
    }
    rare = {
        "name": f"Ser {name.upper()}",
        "initiative": rng.randint(1, 4),
        "tempHp": 5,
        "conditions": [rng.choice(CONDITIONS)],
        **{key: some(rng, DAMAGE_TYPES, 2) for key in ("resistances", "immunities", "vulnerabilities")},
    }
    rare |= {
        "type": rng.choice(["undead", "beast", "humanoid"]),
        "proficiency": 4,
        "skills": {"athletics": 7, "medicine": 5},
        "speeds": {"fly": 40},
        "senses": {rng.choice(["blindsight", "truesight"]): 10},
        "conditionImmunities": some(rng, [*CONDITIONS, "exhaustion"], 3),
        "exhaustion": rng.randint(1, 5),
        "innate": {rng.choice(spells): rng.choice([{}, {"uses": 2}, {"uses": 1, "level": 4}])},
    }
    creature |= {key: value for key, value in rare.items() if rng.random() < 0.12} | {"deathSaves": rng.random() < 0.6}
    if rng.random() < 0.1:
        creature["resistances"] = [{"types": ["slashing", "fire"], "unless": ["magical"]}]
    if creature["weapons"] and rng.random() < 0.2:
        runs = [[rng.choice(creature["weapons"])["id"] for _ in range(rng.randint(2, 3))] for _ in range(2)]
        creature |= {"attacks": 1, "multiattack": rng.choice([runs, runs[0]])}
    if rng.random() < 0.15:
        creature["features"].append(BREATH)
    if rng.random() < 0.08:
        creature |= {"legendaryActions": 3, "features": [*creature["features"], *LEGENDARY]}
    return creature


class Player:
    """Picks the next input for a fight. Each kind of input is a method."""

    def __init__(self, rng, combat):
        self.rng, self.combat = rng, combat
        # Each player has its own habits, so that some fights are full of what is rare in others.
        self._weights = [weight * rng.choice([1, 1, 1, 4]) for weight in (33, 4, 26, 8, 10, 2, 4, 1.5)]

    def next(self):
        """An input of any kind, mostly one that is accepted."""
        rng = self.rng
        if self.combat.question:
            return rng.choices([self.answer, self.blunder, self.undo], [94, 5, 1])[0]()
        if (relief := self._relief()) and rng.random() < 0.25:
            return relief
        kinds = self.act, self.option, self.walk, self.end_turn, self.referee, self.come_or_go, self.blunder, self.undo
        return rng.choices(kinds, self._weights)[0]()

    def _relief(self):
        """Left alone, a fight soon has everyone down or helpless, and nothing more is set off."""
        creature = self.rng.choice(self.combat.creatures)
        if creature.state == "dead":
            return commands.Leave(by=creature.id) if self.rng.random() < 0.2 else self.newcomer()
        if not creature.hp:
            return commands.Heal(creature.id, 100) if creature.state == "down" or self.rng.random() < 0.4 else None
        if creature.conditions and not self.combat.castings(creature.id):
            return commands.Condition(creature.id, remove=min(creature.conditions))
        return None if creature.reaction else commands.Set(creature.id, reaction=True)

    def answer(self):
        rng, question = self.rng, self.combat.question
        if question.can_decline and (not question.options or rng.random() < 0.2):
            return commands.Answer("no")
        option = rng.choice(question.options)
        if "opportunity" in option.tags and rng.random() < 0.2:
            return commands.Attack(kind="opportunity", by=question.who)
        return commands.Answer(option.id, rng.choice([None, *option.slots]), rng.choice([None, question.id]))

    def option(self):
        return self.rng.choice(self.combat.options() or [commands.EndTurn()])

    def act(self):
        """One of a few guesses at an attack, a spell or the like: far cheaper than listing the options."""
        for _ in range(8 if self.combat.active.action else 2):
            if self.combat.check(command := self._guess()) is None:
                return command
        return self.end_turn()

    def _guess(self):
        rng, combat = self.rng, self.combat
        active, roll = combat.active, rng.random()
        if roll < 0.6 and (due := combat.sustains_due(active.id)):
            return commands.Sustain(
                rng.choice(due).source, **rng.choice([{}, {"to": self._who()}, {"at": self._near()}])
            )
        if roll < 0.55 and active.profile.spells:
            spell = combat.library[rng.choice(active.profile.spells)]
            return commands.Cast(spell.id, slot=rng.choice([None, None, 2, 3, 5, 9]), **self._aim(spell))
        own = [combat.library[name] for name in active.profile.features] + list(active.profile.own_features)
        if roll < 0.72 and (sources := [*own, *(c.entry for c in combat.castings())]):
            source = rng.choice(sources)
            return commands.Use(source.id, **rng.choice([{}, {"to": (self._who(),)}, self._aim(source)]))
        if rng.random() < 0.3:
            who = self._who()
            tussles = commands.Grapple(who), commands.Grapple(who), commands.Shove(who), commands.Shove(who, "prone")
            return rng.choice(
                [*tussles, commands.Help(who), commands.Stabilize(who), commands.Escape(), commands.LetGo()]
            )
        if roll < 0.97:
            weapon = rng.choice([None, *(weapon.id for weapon in active.weapons)])
            return commands.Attack(self._who(), weapon, rng.choice(["standard", "standard", "off_hand"]))
        return rng.choice([commands.Stand, commands.Disengage, commands.Dash, commands.Dodge])()

    def _aim(self, entry):
        if entry.aim == "creatures":
            return {"to": tuple(self._who() for _ in range(self.rng.choice([1, 1, 1, 2, 3])))}
        if entry.aim != "place":
            return {}
        at, shape = self._near(self.rng.choice(self.combat.creatures)), entry.area or entry.zone
        return {"at": at} | (
            {"through": self._near()} if shape and shape.shape == "wall" and self.rng.random() < 0.8 else {}
        )

    def walk(self):
        rng = self.rng
        if not self.combat.movement_left(self.combat.active.id):
            return self.act()
        if "prone" in self.combat.active.conditions and rng.random() < 0.5:
            return commands.Stand()
        if rng.random() < 0.25:
            return commands.Move(direction=rng.choice(DIRECTIONS))
        for _ in range(2):
            # Going by way of other creatures is what provokes.
            waypoints = (self._near(rng.choice(self.combat.creatures), 1), self._near(), self._near())
            if self.combat.check(move := commands.Move(waypoints[rng.randint(0, 1) : rng.randint(2, 3)])) is None:
                break
        return move

    def end_turn(self):
        return commands.EndTurn()

    def referee(self):
        rng, by, to = self.rng, self._who(), self._who()
        bearer, castings = self.combat[to], self.combat.castings()
        casting = rng.choice(castings) if castings else None
        return rng.choice([
            lambda: commands.Push(to, rng.choice([0, 5, 10, 40]), by=by),
            lambda: commands.Pull(to, rng.choice([5, 7, 30]), by=by),
            lambda: commands.Teleport(to, self._anywhere(), by=by),
            lambda: commands.Place(to, self._anywhere()),
            lambda: commands.Damage(to, rng.choice([0, 3, 12, bearer.hp]), rng.choice(DAMAGE_TYPES), by=by),
            lambda: commands.Heal(to, rng.choice([1, 20, 500]), by=by),
            lambda: commands.Condition(to, add=rng.choice(CONDITIONS)),
            lambda: commands.Condition(to, remove=rng.choice(sorted(bearer.conditions) or CONDITIONS)),
            lambda: commands.Condition(to, **{rng.choice(["add", "remove"]): "exhaustion"}),
            lambda: commands.Set(to, reaction=rng.random() < 0.8),
            lambda: commands.Set(to, disengaging=rng.random() < 0.5),
            lambda: commands.Provoke(self._near(bearer, 1), by=to),
            lambda: commands.Attack(to, kind="opportunity", by=by),
            lambda: commands.Dismiss(casting.source, by=casting.owner) if casting else commands.Dodge(),
        ])()  # fmt: skip

    def come_or_go(self):
        rng, combat = self.rng, self.combat
        if rng.random() < (len(combat.creatures) - 1) / 10:
            return commands.Leave(by=self._who())
        return self.newcomer()

    def newcomer(self):
        rng, combat = self.rng, self.combat
        # The id may be that of a creature that is here, or that has left.
        spells = [*rng.choice(combat.creatures).profile.spells, rng.choice(SPELLS)]
        name, spells = f"c{rng.randrange(10)}", list(dict.fromkeys(spells))
        if rng.random() < 0.1:
            return commands.Join({"id": name, "from": "ogre", "team": "green", "at": self._anywhere()})
        return commands.Join(random_creature(rng, name, self._anywhere(), spells, rng.sample(FEATURES, 2)))

    def blunder(self):
        """An input that is likely to be refused."""
        rng = self.rng
        who = rng.choice([self._who(), self._who(), "nobody", f"c{rng.randrange(10)}"])
        return rng.choice([
            lambda: self._guess(),
            lambda: commands.Move((self._anywhere(), "Z99"), by=who),
            lambda: commands.Move((self._anywhere(),), by=who),
            lambda: commands.Attack(who, rng.choice(WEAPONS)["id"], rng.choice(["off_hand", "opportunity"])),
            lambda: commands.Attack(),
            lambda: commands.Cast(rng.choice(SPELLS), (who,), slot=rng.randint(0, 10)),
            lambda: commands.Cast(rng.choice(sorted(self.combat.library)), at=self._anywhere(), weapon="bow"),
            lambda: commands.Use(rng.choice(sorted(self.combat.library)), (who, who)),
            lambda: commands.Sustain(to=who),
            lambda: commands.Dismiss(rng.choice(sorted(self.combat.library)), by=who),
            lambda: commands.Answer(rng.choice(["yes", "no", "maybe", who]), rng.choice([None, 1, 7]), by=who),
            lambda: commands.Answer("yes", question="q0"),
            lambda: commands.EndTurn(by=who),
            lambda: commands.Join({"id": who}),
            lambda: str(self._guess())[: rng.randint(0, 25)],
        ])()  # fmt: skip

    def undo(self):
        return UNDO

    def _who(self):
        return self.rng.choice(self.combat.creatures).id

    def _anywhere(self):
        return square(self.rng.randint(1, self.combat.grid.width), self.rng.randint(1, self.combat.grid.height))

    def _near(self, creature=None, steps=3):
        at, grid = (creature or self.combat.active).at, self.combat.grid
        column = self.rng.randint(max(at.column - steps, 1), min(at.column + steps, grid.width))
        return square(column, self.rng.randint(max(at.row - steps, 1), min(at.row + steps, grid.height)))
