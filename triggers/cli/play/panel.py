"""What stands below the grid: threats, options, a creature's status, and the open question."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rich.text import Text

from triggers import Combat, Combatant, Question, commands
from triggers.cli.play.reading import second_square
from triggers.cli.play.terminal import styled
from triggers.wording import spoken

_LABEL = 9
_MOST_TARGETS, _MOST_ANSWERS = 5, 12


def turn_panel(combat: Combat, you: Combatant, width: int) -> Iterator[Text]:
    """All that a player needs to pick the next command."""
    yield from _labelled("Threats", _threats(combat, you), width)
    yield from _labelled("Options", [styled(option) for option in _options(combat, you)], width, ";")
    yield from status(combat, you, width)
    for casting in combat.sustains_due(you.id):
        if cost := casting.entry.sustain_cost:
            terms = "if you wish" if cost.optional else "or lose it"
            notice = f'{casting.source} is due: "sustain" it ({spoken(cost.action_type)}), {terms}.'
            yield from _labelled("Sustain", [styled(notice, "bold magenta")], width)


def standing(creature: Combatant) -> str:
    """A creature's state, with the death saves of one that is dying."""
    made, failed = creature.death_saves
    return f"dying ({made} made, {failed} failed)" if creature.state == "dying" else creature.state


def whereabouts(creature: Combatant) -> str:
    """A creature's square, or that it is `away`."""
    return creature.at if creature.presence == "here" else creature.presence


def status(combat: Combat, creature: Combatant, width: int) -> Iterator[Text]:
    """Where a creature stands, and what it has left."""
    health = f"HP {creature.hp}/{creature.max_hp}" + (f" +{creature.temp_hp}" if creature.temp_hp else "")
    where = f"at {creature.at}" if creature.presence == "here" else "off the map"
    parts = [
        styled(f"{creature.name} {where}", "bold"),
        styled(health, "green" if 2 * creature.hp > creature.max_hp else "red"),
        styled(f"AC {combat.armor_class(creature.id)}"),
        styled(f"movement {combat.movement_left(creature.id)} ft"),
    ]
    left = {"action": creature.action, "bonus action": creature.bonus_action, "reaction": creature.reaction}
    parts += (styled(f"{name} {'yes' if has else 'used'}", "green" if has else "dim") for name, has in left.items())
    held = combat.concentration(creature.id)
    states = [] if creature.state in ("up", "down") else [standing(creature)]
    extras = {
        "attacks left": str(creature.attacks_left or ""),
        "slots": " ".join(f"L{level}x{count}" for level, count in creature.slots.items()),
        "is": " and ".join(
            [*states, *sorted(creature.conditions), *["disengaging"] * combat.is_disengaging(creature.id)]
        ),
        "exhaustion": str(combat.exhaustion(creature.id) or ""),
        "concentrating on": held.source if held else "",
    }
    parts += (styled(f"{name} {value}") for name, value in extras.items() if value)
    spells = " and ".join(dict.fromkeys(casting.source for casting in combat.castings(creature.id)))
    parts.append(styled(f"under {spells}", "magenta") if spells else styled("under no spell", "dim"))
    return _labelled("Status", parts, width)


def sheet(combat: Combat, creature: Combatant, width: int) -> Iterator[Text]:
    """A creature's status, and what it fights with."""
    yield from status(combat, creature, width)
    weapons = [
        f"{weapon.id} {weapon.bonus:+} for {weapon.damage} {weapon.damage_type}"
        + "".join(f", {name} {feet} ft" for name, feet in (("reach", weapon.reach), ("range", weapon.range)) if feet)
        + "".join(f", and {dice} {kind}" for dice, kind in weapon.extra_damage)
        for weapon in creature.weapons
    ]
    profile = creature.profile
    facts = {
        "Team": [creature.team],
        "Body": [f"{profile.size} {profile.creature_type or ''}".strip()]
        * bool(creature.side > 1 or profile.creature_type),
        "Weapons": weapons,
        "Attacks": [" + ".join(run) for run in profile.multiattack],
        "Spells": profile.spells,
        "Features": (*profile.features, *(own.id for own in profile.own_features)),
        "Left": [
            f"{source} {spoken(name)} {count}"
            for source, counts in combat.counters(creature.id).items()
            for name, count in counts.items()
        ],
    }
    for label, items in facts.items():
        yield from _labelled(label, [styled(item) for item in items], width, ";")


def answers(question: Question, width: int) -> Iterator[Text]:
    """Each answer to a question, with what it means unless there are very many."""
    if len(question.options) > _MOST_ANSWERS:
        ids = [option.id for option in question.options]
        some = [
            *ids[:_MOST_ANSWERS],
            f"{len(ids) - _MOST_ANSWERS:,} more (Tab lists them)",
            *["no"] * question.can_decline,
        ]
        yield from _labelled("Answers", [styled(answer, "yellow") for answer in some], width)
        return
    meanings = {}
    for index, option in enumerate(question.options):
        is_yes = index == 0 and option.id != "yes" and "yes" in question.answers
        higher = f' (add "slot: {option.slots[1]}" for a higher slot)' if len(option.slots) > 1 else ""
        meanings[f"yes, {option.id}" if is_yes else option.id] = option.text + higher
    meanings |= {"no": "decline"} if question.can_decline else {}
    widest = max(map(len, meanings), default=0)
    for name, meaning in meanings.items():
        yield styled(f"  {name:<{widest}}", "yellow") + styled("" if meaning == name else f"  {meaning}")


def _threats(combat: Combat, you: Combatant) -> list[Text]:
    return [
        styled(f"{threat.name} from {threat.at}", "red") + styled("" if threat.can_attack else " (no reaction)", "dim")
        for threat in (combat.threats.on(you.at, you.id) if you.presence == "here" else ())
    ] or [styled("none", "dim")]


def _options(combat: Combat, you: Combatant) -> list[str]:
    """The legal commands, with those that differ only in their target told as one."""
    aims: dict[str, list[str]] = {}
    for command in combat.options():
        match command:
            case commands.Move():
                aims["move to: SQUARE"] = []
            case commands.Cast(at=str()) | commands.Use(at=str()):
                entry = combat.entry(you.id, command.spell if isinstance(command, commands.Cast) else command.source)
                more = f" [{key}: SQUARE]" if (key := second_square(entry)) else ""
                aims[f"{replace(command, at=None)} at: SQUARE{more}"] = []
            case commands.Grapple(target) | commands.Shove(target) | commands.Help(target):
                known = aims.setdefault("grapple|shove|help to: ", [])
                known += [target] * (target not in known)
            case commands.Attack(to=str(target)):
                aims.setdefault(f"{replace(command, to=None)} to: ", []).append(target)
            case commands.Cast(source, [target]) | commands.Use(source, [target]):
                # Blasting a friend and healing an enemy are legal, but would bury the likelier options.
                entry = combat.entry(you.id, source)
                if (entry is None or "harm" in entry.does) == (combat[target].team != you.team):
                    aims.setdefault(f"{replace(command, to=())} to: ", []).append(target)
            case _:
                aims[str(command)] = []
    return [start + _either(targets) for start, targets in aims.items()]


def _either(words: Sequence[str]) -> str:
    return "|".join([*words[:_MOST_TARGETS], *["..."] * (len(words) > _MOST_TARGETS)])


def _labelled(label: str, items: Iterable[Text], width: int, separator: str = ",") -> Iterator[Text]:
    """Items after a label, on as few lines as they fit without breaking one."""
    rows: list[Text] = []
    for item in items:
        if rows and _LABEL + rows[-1].cell_len + 2 + item.cell_len < width:
            rows[-1] += styled(f"{separator} ", "dim") + item
        else:
            rows.append(item)
    for index, row in enumerate(rows):
        yield styled(("" if index else label).ljust(_LABEL), "bold blue") + row
