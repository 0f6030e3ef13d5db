"""Signals, order, causes, explanations and limits."""

import gc
from dataclasses import fields, replace

import pytest
from builders import BURN, END, effect, fight, foe, hero, of_type, play, spell

from triggers import Combat, HostError, Narrator, Refusal, TriggerLoopError, events


def marked(**options):
    combat = fight(
        hero(spells=["booming-blade"], reactions="never"), foe(), faces={20: [15], 6: [1], 8: [5]}, **options
    )
    play(combat, "cast spell: booming-blade to: orc", "end-turn")
    return combat


def test_a_receiver_watches_everyone_or_one_creature():
    combat = fight(hero(), foe(at="H8"))
    everyone, only_orc = [], []
    combat.signals.on_target_move.connect(lambda who, event: everyone.append((who, type(event))), weak=False)
    combat.signals.on_target_move.connect(lambda who, event: only_orc.append(event.destination), "orc", weak=False)
    play(combat, "move north", "end-turn", "move east")
    assert everyone == [(who, kind) for who in ("elara", "orc") for kind in (events.StepDeclared, events.Moved)]
    assert only_orc == ["I8", "I8"]


def test_the_four_signals_carry_their_acts():
    combat = fight(hero(spells=["witch-bolt"]), foe(at="F3"), faces={20: [15], 12: [1, 1]})
    heard = set()
    for name in "on_target_move", "on_target_attack", "on_target_cast", "on_caster_action":
        signal = getattr(combat.signals, name)
        assert signal.name == name
        signal.connect(lambda _, event, name=name: heard.add((name, type(event).__name__)), weak=False)
    play(combat, "cast spell: witch-bolt to: orc", "move north", "end-turn", "end-turn", "sustain")
    assert heard == {
        ("on_target_move", "StepDeclared"),
        ("on_target_move", "Moved"),
        ("on_target_attack", "AttackDeclared"),
        ("on_target_attack", "AttackFinished"),
        ("on_target_cast", "CastDeclared"),
        ("on_target_cast", "CastFinished"),
        ("on_caster_action", "Sustained"),
    }


def test_the_signal_is_the_dispatch_path():
    combat = marked()
    with combat.signals.on_target_move.muted():
        play(combat, "move east")
    assert combat["orc"].hp == 27
    play(combat, "move east")
    assert combat["orc"].hp == 22


def test_what_a_receiver_returns_is_ignored():
    combat = marked()
    combat.signals.on_target_move.connect(lambda _, event: ["nonsense"], weak=False)
    play(combat, "move east")
    assert combat["orc"].hp == 22


def test_two_fights_never_meet():
    one, other, heard = marked(), marked(), []
    one.signals.on_event.connect(lambda _, event: heard.append(event), weak=False)
    play(other, "move east")
    play(one.copy(), "dodge")
    assert (heard, one["orc"].hp) == ([], 27)


def test_a_receiver_cannot_give_commands():
    combat = marked()
    before = combat.to_json()
    combat.signals.on_target_move.connect(lambda _, event: combat.do("dodge"), weak=False)
    with pytest.raises(HostError, match="only watches"):
        combat.do("move east")
    assert combat.to_json() == before


def test_an_exception_in_a_receiver_takes_the_command_back():
    combat = fight(hero(), foe(), faces={20: [15, 15], 6: [1, 1]})
    before = combat.to_json()

    def explode(_, event):
        raise OSError("the host's own trouble")

    play(combat, "move west")
    with combat.signals.on_damage_taken.connected_to(explode), pytest.raises(OSError, match="own trouble"):
        combat.do("answer yes")
    assert combat.to_json() == before
    assert play(combat, "move west", "answer yes").move.destination == "B3"


def test_a_refusal_raised_by_a_receiver_reaches_the_host():
    combat = marked()
    combat.signals.on_target_move.connect(lambda _, event: combat["nobody"], weak=False)
    with pytest.raises(Refusal, match="nobody"):
        combat.do("move east")


def test_a_harmful_spell_whose_target_drops_first_is_lost():
    trap = spell(effect({"type": "on_target_cast", "role": "recipient"}, BURN | {"who": "recipient"}))
    combat = fight(hero(spells=["spark", "compelled-duel"]), foe(hp=1), content=[trap], faces={})
    play(combat, "cast spell: spark to: orc", "cast spell: compelled-duel to: orc")
    assert (combat["orc"].hp, combat.concentration("elara")) == (0, None)


def test_a_sustain_can_name_the_casting_by_its_target():
    cost = {"actionType": "bonus_action", "optional": True}
    leash = spell(effect({"type": "on_caster_action", "sustainCost": cost, "of": "target"}, BURN))
    combat = fight(hero(spells=["spark"]), foe(), foe("imp", "H3"), content=[leash])
    for target in "orc", "imp":
        play(combat, f"cast spell: spark to: {target}", *["end-turn"] * 3)
    assert combat.do("sustain to: elara").refused == "no_target"
    play(combat, "sustain to: imp")
    assert (combat["orc"].hp, combat["imp"].hp) == (30, 29)


def test_each_event_names_its_cause():
    told = play(marked(), "move east").events
    by_id = {event.id: event for event in told}
    chain, event = [], of_type(told, events.DamageTaken)[0]
    while event:
        chain.append(type(event))
        event = by_id.get(event.cause)
    assert chain == [events.DamageTaken, events.DamageDeclared, events.TriggerFired, events.Moved]


def test_a_silent_trigger_says_why():
    result = play(marked(explain=True), "push by: elara to: orc feet: 5")
    lines = [line.text for line in Narrator().tell(result.events, result.silences, explain=True)]
    assert any(
        line == "elara's booming-blade did not fire: the move was forced, and it needs willing." for line in lines
    )


@pytest.mark.parametrize(
    ("commands", "source", "reason"),
    [
        (["disengage", "move east"], "opportunity-attack", "orc is disengaging"),
        (["move north"], "opportunity-attack", "the step does not leave elara's reach"),
        (["move east"], "opportunity-attack", "elara declined"),
        (["set to: elara reaction: no", "move east"], "opportunity-attack", "elara has no reaction to use"),
        (["teleport by: elara to: elara at: A1"], "booming-blade", "it listens to orc, not to elara"),
    ],
)
def test_reasons(commands, source, reason):
    silences = play(marked(explain=True), *commands).silences
    assert any(silence.source == source and reason in silence.reason for silence in silences), silences


def test_explaining_changes_no_event():
    plain, explained = marked(), marked(explain=True)
    assert play(plain, "move to: F3").events == play(explained, "move to: F3").events


def test_order_is_priority_then_features_then_age_then_file():
    def says(text, **keys):
        return effect({"type": "turn_end", "of": {}, **keys}, {"type": "manual", "text": text})

    content = [
        spell(says("old 1"), says("old 2"), says("last", priority=-1), id="old"),
        spell(says("new"), says("first", priority=1), id="new", castingTime={"unit": "bonus_action"}),
        {"kind": "feature", "id": "knack", "name": "Knack", "effects": [says("feature")]},
    ]
    combat = fight(hero(spells=["old", "new"]), foe(features=["knack"]), content=content)
    told = play(combat, "cast spell: old to: orc", "cast spell: new to: orc", "end-turn").events
    assert [e.text for e in of_type(told, events.RefereeNote)] == ["first", "feature", "old 1", "old 2", "new", "last"]


@pytest.mark.parametrize(("frequency", "burns"), [("every_time", 4), ("first_per_turn", 2), ("once", 1)])
def test_frequency_counts_only_firings(frequency, burns):
    trigger = {"type": "on_target_move", "movementType": "willing", "frequency": frequency}
    combat = fight(hero(spells=["spark"]), foe(at="F3"), content=[spell(effect(trigger, BURN))])
    play(combat, "cast spell: spark to: orc", "end-turn", "push by: elara to: orc feet: 5", "move to: G5")
    play(combat, "end-turn", "end-turn", "move to: G7")
    assert (30 - combat["orc"].hp, len(combat.castings())) == (burns, 1)


def test_timing_on_a_turn_only_orders_effects():
    notes = [effect({"type": "turn_end", "timing": t}, {"type": "manual", "text": t}) for t in ("after", "before")]
    combat = fight(hero(spells=["spark"]), foe(), content=[spell(*notes)])
    told = play(combat, "cast spell: spark to: elara", "end-turn").events
    assert [note.text for note in of_type(told, events.RefereeNote)] == ["before", "after"]


def test_after_primary_follows_unless_the_spell_ended():
    resisted = {"type": "save", "ability": "wisdom", "onSuccess": [END]}
    content = [spell(effect("after_primary", BURN), effect("immediate", resisted))]
    for face, hp in (20, 30), (1, 29):
        combat = fight(hero(spells=["spark"]), foe(), content=content, faces={20: [face]})
        play(combat, "cast spell: spark to: orc")
        assert combat["orc"].hp == hp


@pytest.mark.parametrize("optional", [False, True])
def test_a_sustain_paid_with_the_reaction(optional):
    trigger = {"type": "on_caster_action", "sustainCost": {"actionType": "reaction", "optional": optional}}
    combat = fight(hero(spells=["spark"]), foe(), content=[spell(effect(trigger, BURN))])
    notice = of_type(play(combat, "cast spell: spark to: orc", "end-turn", "end-turn").events, events.SustainDue)
    assert [(due.source, due.cost, due.optional) for due in notice] == [("spark", "reaction", optional)]
    play(combat, "sustain")
    assert (combat["orc"].hp, combat["elara"].reaction, combat.do("sustain").refused) == (
        29,
        False,
        "nothing_to_sustain",
    )
    play(combat, "end-turn", "end-turn", "end-turn")
    assert bool(combat.castings()) == optional


def test_a_loop_is_stopped_named_and_taken_back():
    ping = spell(effect("on_damage_taken", BURN | {"who": "owner"}), id="ping")
    pong = spell(effect("on_damage_taken", BURN | {"who": "owner"}), id="pong")
    combat = fight(hero(spells=["ping"], hp=999), foe(spells=["pong"], hp=999), content=[ping, pong])
    play(combat, "cast spell: ping to: orc", "end-turn", "cast spell: pong to: elara")
    before = combat.to_json()
    with pytest.raises(TriggerLoopError, match=r"limit of 32 nested effects: p.ng .* -> p.ng .* -> p.ng") as error:
        combat.do("damage to: orc amount: 1")
    assert sorted(link.split()[0] for link in error.value.loop) == ["ping", "pong"]
    assert combat.to_json() == before
    assert combat.do("end-turn")


def test_ended_castings_leave_nothing_in_memory():
    combat = Combat({"creatures": [hero(spells=["hold-person"], spellDc=99, slots={"2": 999}), foe()]}, history=False)

    def objects_after(cycles):
        for _ in range(cycles):
            play(combat, "cast spell: hold-person to: orc", "dismiss spell: hold-person", "end-turn", "end-turn")
        gc.collect()
        return len(gc.get_objects())

    early = objects_after(20)
    assert objects_after(500) - early < 100


@pytest.mark.parametrize("kind", events.TYPES.values())
def test_an_event_is_compared_and_shown_by_every_field(kind):
    names = [field.name for field in fields(kind)]
    event = kind(**dict.fromkeys(names, 1))
    assert event == replace(event) != events.Event(id=1, cause=1)
    for name in names:
        assert event != replace(event, **{name: 2})
        assert f"{name}=1" in repr(event)
