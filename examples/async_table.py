"""Tables with no map, as a chat bot would keep them: many fights at once on one event loop.

Ids are UUIDs. A question that nobody answers in time takes its default. The table knows only who is in melee
with whom, so any other distance is a question for the referee.
"""

import asyncio
from dataclasses import dataclass, field
from uuid import uuid4

from triggers import AsyncDriver, Engine, Profile, Refusal, SeededDice, Weapon, load

CONTENT = load("opportunity-attack", "witch-bolt")  # a library never changes, so all tables share one
SWORD = Weapon("sword", 5, "1d8+3", "slashing")


@dataclass
class Character:
    name: str
    team: str
    hp: int = 30
    spent: set = field(default_factory=set)


class Party:
    """The world of one table."""

    def __init__(self, *characters):
        self.characters = {uuid4(): character for character in characters}
        self.melees = set()

    def creatures(self):
        return list(self.characters)

    def is_up(self, who):
        return self.characters[who].hp > 0

    def are_enemies(self, one, other):
        return self.characters[one].team != self.characters[other].team

    def profile(self, who):
        return Profile(self.characters[who].name, level=1, spell_attack=5)

    def weapons(self, who):
        return [SWORD]

    def can_spend(self, who, kind):
        return kind not in self.characters[who].spent

    def spend(self, who, kind):
        self.characters[who].spent.add(kind)

    def hit_points(self, who):
        return self.characters[who].hp

    def max_hit_points(self, who):
        return 30

    def set_hit_points(self, who, value):
        self.characters[who].hp = value

    def armor_class(self, who):
        return 12

    def save_bonus(self, who, ability):
        return 0

    def distance(self, one, other):
        return 5 if frozenset((one, other)) in self.melees else None


class Table:
    """One channel's fight. `post(table, question)` shows a question, and the bot calls `reply` with what is said."""

    def __init__(self, party, post, *, patience=60, seed=None):
        self.party, self.post, self.patience = party, post, patience
        self.engine = Engine(party, CONTENT, dice=SeededDice(seed))
        self.run = AsyncDriver(self.engine, ask=self.ask)
        self.busy = asyncio.Lock()  # an engine runs one command at a time
        self.waiting = {}
        self.defaulted = []

    async def ask(self, question):
        answer = asyncio.get_running_loop().create_future()
        self.waiting[question.id] = question, answer
        try:
            self.post(self, question)
            return await asyncio.wait_for(answer, self.patience)
        except TimeoutError:
            self.defaulted.append(question)
            return question.default
        finally:
            del self.waiting[question.id]

    def reply(self, question_id, text):
        """Take a player's answer. Returns why it will not do, or `None`."""
        question, answer = self.waiting.get(question_id, (None, None))
        if question is None or answer.done():
            return "That question is closed."
        try:
            question.check(text)
        except Refusal as refusal:
            return refusal.message
        answer.set_result(text)
        return None

    async def cast(self, caster, spell, target):
        async with self.busy:
            await self.run(self.engine.casts.cast(caster, spell, [target]))

    async def flee(self, mover):
        async with self.busy:
            melees = {melee for melee in self.party.melees if mover in melee}
            foes = [who for melee in melees for who in melee - {mover}]
            step = await self.run(self.engine.movement.before_step(mover, leaves=foes))
            if step.proceeds:
                self.party.melees -= melees
                await self.run(self.engine.movement.after_step(step))


async def fight(post, patience, seed=1):
    """Mira links a bolt to an orc, which then runs from Thorin."""
    party = Party(Character("Mira", "party"), Character("Thorin", "party"), Character("Orc", "foes"))
    mira, thorin, orc = party.creatures()
    party.melees.add(frozenset((thorin, orc)))
    table = Table(party, post, patience=patience, seed=seed)
    await table.cast(mira, "witch-bolt", orc)
    await table.flee(orc)
    return table


def players(*answers):
    """Stands in for a channel whose players give these answers, and then fall silent."""
    left = list(answers)

    def post(table, question):
        if left:
            asyncio.get_running_loop().call_soon(table.reply, question.id, left.pop(0))

    return post


async def main():
    channels = {"keen": players("no", "yes", "yes", "no"), "asleep": players("no", "yes")}
    tables = await asyncio.gather(*(fight(post, patience=0.2) for post in channels.values()))
    for name, table in zip(channels, tables, strict=True):
        orc = table.party.creatures()[-1]
        link = "holds" if table.engine.castings(on=orc) else "is broken"
        print(f"#{name}: the orc has {table.party.hit_points(orc)} hit points, and the link {link}.")
        for question in table.defaulted:
            print(f'  Nobody answered "{question.text}", so: {question.default}.')


if __name__ == "__main__":
    asyncio.run(main())
