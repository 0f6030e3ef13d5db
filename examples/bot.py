"""A chat bot for a table of players. Between two messages it keeps nothing but a save, as a web back end would."""

import json

from triggers import Combat, Narrator

REFEREE = "referee"
ELARA = {
    "id": "User_42", "name": "Elara", "from": "wizard-5", "team": "party", "at": "B2", "data": {"user": "@elara"},
    "hitDice": "5d6", "reactions": "ask_if_useful", "policies": {"opportunity-attack": "never"},
}  # fmt: skip


def ambush(hero):
    """An encounter for a hero, be it new or exported from the last fight."""
    goblins = [{"id": f"gob{n}", "from": "goblin", "team": "foes", "at": at} for n, at in ((1, "C2"), (2, "H2"))]
    wall = [f"F{row}" for row in range(1, 6)]
    return {"rules": "2014", "map": {"blocked": wall}, "creatures": [*goblins, hero]}


def on_message(saves, channel, user, text):
    """Carry out what a user typed, and return what to post: for the players, and for the referee."""
    combat = Combat.load(json.loads(saves[channel]))
    party = combat.view("party")
    if (user, text) == (REFEREE, "undo"):
        undone = combat.undo()
        saves[channel] = json.dumps(combat.to_json(undo=20))
        return ["The referee takes that back."] if undone else [], []
    result = (combat if user == REFEREE else party).do(text)
    saves[channel] = json.dumps(combat.to_json(undo=20))
    if result.refusal:
        return ([], [result.refusal.message]) if user == REFEREE else ([result.refusal.message], [])
    seen = party.of(result) if user == REFEREE else result
    public = [line.text for line in Narrator(party.names).tell(seen.events)]
    if question := party.question:
        public.append(f"{combat[question.who].data['user']} {question.text}")
    return public, [combat.question.text] if combat.question and not question else []


def main():
    saves = {"table": json.dumps(Combat(ambush(ELARA), seed=3).to_json())}
    for user, text in (
        (REFEREE, "attack to: User_42"),
        (REFEREE, "take-default"),  # the player is away
        (REFEREE, "end-turn"),
        (REFEREE, "move to: H4"),  # behind the wall
        (REFEREE, "end-turn"),
        ("@elara", "cast spell: magic-missile to: gob2"),
        ("@elara", "cast spell: magic-missile to: gob1"),
        (REFEREE, "undo"),
        ("@elara", "cast spell: magic-missile to: gob1 slot: 2"),
        (REFEREE, "end-fight"),
        (REFEREE, "rest short to: User_42 dice: 1"),
    ):
        public, private = on_message(saves, "table", user, text)
        print(*public, *(f"(to the referee) {line}" for line in private), sep="\n", end="\n" * bool(public or private))
    hero = Combat.load(json.loads(saves["table"])).export("User_42")
    return Combat(ambush(hero))


if __name__ == "__main__":
    main()
