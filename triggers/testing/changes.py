"""The conformance checks of what content can make of a creature: absent, summoned, another shape, another's."""

from dataclasses import replace

from triggers.content.creatures import StatBlock
from triggers.engine import Summon
from triggers.testing import reads
from triggers.testing.probe import BOOL, INT, SEQUENCE, Fault, Probe, instance_of, needs
from triggers.testing.writes import first, write
from triggers.world import Creature, Sheet, Susceptibility, Weapon

_BLOCK = {"id": "probe", "name": "Probe", "hp": 7, "ac": 17}


def _is_up(probe: Probe) -> Creature:
    return first(probe, lambda creature: probe.read(BOOL, "is_up", creature), "is up")


@needs("set_presence", "is_up")
def _presence(probe: Probe) -> None:
    creature = _is_up(probe)
    for presence in "away", "here", "gone":
        write(probe, ("set_presence", creature, presence), lambda one: probe.read(BOOL, "is_up", one), True, "is_up()")


@needs("set_presence", "is_up", "position", "is_free", "relocate")
def _room_to_return(probe: Probe) -> None:
    creature = _is_up(probe)
    home, others = probe.place(creature), [other for other in probe.creatures if other != creature]
    if home in map(probe.place, others):
        return
    probe.call("set_presence", creature, "away")
    probe.expect(probe.read(BOOL, "is_free", home), f"{creature!r} is away")
    probe.call("set_presence", creature, "here")
    probe.expect(probe.place(creature) == home, f"it has come back, and {home!r} was free")
    probe.expect(not probe.read(BOOL, "is_free", home), f"{creature!r} is back")
    for other in [other for other in others if probe.read(BOOL, "is_up", other)][:1]:
        probe.call("set_presence", creature, "away")
        probe.call("relocate", other, home)
        probe.call("set_presence", creature, "here")
        probe.expect(probe.place(creature) != home, f"{other!r} took that place while it was away")


@needs("summon", "is_up", "are_enemies")
def _summon(probe: Probe) -> None:
    owner, order = _is_up(probe), list(probe.everyone)
    place, after = probe.place(owner) if probe.has("position") else None, owner
    for name in "probe-1", "probe-2":
        taken = [probe.place(one) for one in order if probe.read(BOOL, "is_up", one)] if place is not None else []
        new = probe.call("summon", Summon(name, StatBlock.model_validate(_BLOCK), owner, after, place))
        probe.expect(new is not None, f"the check needs a world with room for two creatures near {owner!r}")
        probe.expect(new not in order, "it must be a new creature")
        order.insert(order.index(after) + 1, new)
        probe.expect(list(probe.read(SEQUENCE, "creatures")) == order, f"{new!r} must come directly after {after!r}")
        probe.expect(probe.read(BOOL, "is_up", new), "it has just been summoned")
        probe.expect(not probe.read(BOOL, "are_enemies", new, owner), "the one has summoned the other")
        for method, key in ("hit_points", "hp"), ("armor_class", "ac"):
            if probe.has(method):
                probe.expect(probe.read(INT, method, new) == _BLOCK[key], f"its stat block has {_BLOCK[key]}")
        probe.expect(place is None or probe.place(new) not in taken, "another creature stands there")
        after = new


def _answers_by(probe: Probe, creature: Creature, sheet: Sheet, which: str) -> None:
    def expect(method: str, wanted: object, *arguments: object) -> None:
        if probe.has(method):
            found = probe.call(method, creature, *arguments)
            probe.expect((tuple(found) if method == "weapons" else found) == wanted, f"{which} has {wanted!r:.80}")

    expect("armor_class", sheet.armor_class)
    expect("speed", sheet.speed)
    expect("save_bonus", sheet.saves.get("strength", 0), "strength")
    expect("weapons", tuple(sheet.weapons))
    expect("susceptibility", sheet.susceptibility)
    expect("profile", sheet.profile)


@needs("own_sheet")
def _own_sheet(probe: Probe) -> None:
    for creature in probe.creatures:
        probe.read(instance_of(Sheet), "own_sheet", creature)


@needs("own_sheet", "set_sheet")
def _set_sheet(probe: Probe) -> None:
    def look(one: Creature) -> object:
        return probe.read(INT, "hit_points", one) if probe.has("hit_points") else None

    creature = probe.creatures[0]
    own = probe.read(instance_of(Sheet), "own_sheet", creature)
    form = Sheet(
        replace(own.profile, spell_dc=own.profile.spell_dc + 1), own.armor_class + 1, own.max_hp + 1, own.speed + 5,
        saves={"strength": own.saves.get("strength", 0) + 1}, weapons=(Weapon("probe", 1, "1d4"),),
        susceptibility=Susceptibility(vulnerable=("thunder",)),
    )  # fmt: skip
    for sheet, which in (form, "the sheet that was set"), (None, "its own sheet, which was set again,"):
        write(probe, ("set_sheet", creature, sheet), look, look(creature), "hit_points()")
        _answers_by(probe, creature, sheet or own, which)
        probe.expect(probe.call("own_sheet", creature) == own, "set_sheet() must leave that as it was")


@needs("set_side", "are_enemies")
def _set_side(probe: Probe) -> None:
    def enemies(one: Creature) -> list[Creature]:
        return [other for other in probe.creatures if probe.read(BOOL, "are_enemies", one, other)]

    creature = first(probe, enemies, "has an enemy")
    own = enemies(creature)
    others = [other for other in probe.creatures if other != creature]
    theirs = [other for other in enemies(own[0]) if other != creature]
    for leader, wanted in (own[0], theirs), (creature, others), (None, own):
        probe.call("set_side", creature, leader)
        if (now := enemies(creature)) != wanted:
            call = f"set_side({creature!r}, {leader!r})"
            raise Fault(f"After {call}, the enemies of {creature!r} should be {wanted!r:.80}, not {now!r:.80}.")


@needs("dash")
def _dash(probe: Probe) -> None:
    def look(one: Creature) -> object:
        speed = probe.read(INT, "speed", one) if probe.has("speed") else None
        return speed, [kind for kind in reads.ACTIONS if probe.has("can_spend") and probe.call("can_spend", one, kind)]

    creature = probe.creatures[0]
    write(probe, ("dash", creature), look, look(creature), "speed() and what can_spend() allows")


READS = (_own_sheet,)
WRITES = (_presence, _room_to_return, _summon, _set_sheet, _set_side, _dash)
