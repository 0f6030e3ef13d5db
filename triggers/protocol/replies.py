"""What each method gives. The shapes are written out, so that a change in the library cannot change the wire."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from triggers.events import Roll


class Reply(BaseModel):
    """Part of a result. Every key is always there, if only as null."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        defer_build=True,
        from_attributes=True,
        use_attribute_docstrings=True,
        validate_by_name=True,
    )

    @classmethod
    def of(cls, source: object) -> Self:
        """The reply that has an object's attributes, its properties included."""
        return cls.model_validate(source, by_alias=False, by_name=True)

    def to_json(self) -> dict[str, Any]:
        """The reply as it is sent."""
        return self.model_dump(mode="json", by_alias=True)


def tag() -> Any:
    """The field that tells the members of a union apart."""
    return Field(description="Which kind it is.")


class Option(Reply):
    """One thing that a question offers."""

    id: str
    """The answer that picks it."""
    text: str
    """What it does, in plain words."""
    source: str | None
    """The spell or feature that offers it."""
    slots: list[int]
    """For a spell, the slot levels that it may be cast with."""
    tags: list[str]
    """For an attack, its tags."""


class Question(Reply):
    """A choice that must be made before the fight goes on."""

    id: str
    """What `answer` takes as `question`."""
    kind: str
    """`reaction`, `offer`, `go_on`, `redirect`, `choice`, `select` or `place`."""
    who: str | None
    """The creature that must answer. Null is the referee."""
    text: str
    """Why it is asked, in plain words."""
    options: list[Option]
    """What is on offer."""
    answers: list[str]
    """Every legal answer."""
    can_decline: bool
    """Whether `no` is one of them."""
    default: str
    """The answer to give when nobody does."""


class Status(Reply):
    """Where a fight stands."""

    fight: str
    """The fight's id."""
    round: int
    """The round, from 1."""
    turn: str
    """The creature whose turn it is."""
    question: Question | None
    """The open question. While there is one, no command but its answer is accepted."""
    teams: list[str]
    """The teams that still have a creature up."""
    over: bool
    """Whether the fight was ended, or at most one team is left."""


class Line(Reply):
    """One line of narration."""

    text: str
    """Plain words, with no control characters."""
    tone: str
    """For color: `plain`, `turn`, `act`, `roll`, `spell`, `good`, `bad`, `ask`, `detail` or `silence`."""
    depth: int
    """How far to indent it under its cause."""


class Silence(Reply):
    """Why a subscribed trigger did not fire."""

    event: int
    """The id of the event that it did not fire on."""
    source: str
    """Its spell or feature."""
    owner: str
    """The creature whose spell or feature that is."""
    trigger: str
    """The trigger's type."""
    reason: str
    """Why, in plain words."""


class OpportunityAttack(Reply):
    """An opportunity attack that a move met."""

    attacker: str
    """The attacker's id."""
    name: str
    """The attacker's name."""
    roll: Roll | None
    """The attack roll, or null if the attack was lost before the dice."""
    hit: bool
    """Whether it hit."""
    damage: int
    """The damage that it dealt."""
    message: str
    """All that, in plain words."""


class MoveResult(Reply):
    """How a move went, from its start through all its questions."""

    mover: str
    """Who moved."""
    origin: str
    """The square that it started on."""
    destination: str
    """The square that it ended on."""
    used: int
    """Feet of movement used."""
    left: int
    """Feet of movement left."""
    opportunity_attacks: list[OpportunityAttack]
    """The opportunity attacks made on it, in order."""


class Outcome(Status):
    """What one message set off, and where the fight then stands."""

    events: list[Any]
    """What happened, in order."""
    lines: list[Line]
    """The same in plain words."""
    silences: list[Silence]
    """With `explain`, why each subscribed trigger that did not fire stayed silent."""
    move: MoveResult | None
    """For a `move` that is now over, how it went."""
    stopped: str | None
    """`halted` or `entity_died`, if a move began and was cut short."""
    unused_rolls: dict[str, list[int]]
    """The faces in the message's `rolls` that were not rolled. They are dropped."""


class Undone(Status):
    """Where a fight stands after `undo`."""

    undone: str | None
    """The command that was taken back, or null if there was none."""


class Loaded(Status):
    """Where a resumed fight stands."""

    warnings: list[str]
    """Says so if a waiting command no longer leads to its question, and the fight resumed before it."""


class Weapon(Reply):
    """A weapon."""

    id: str
    """The name that commands use."""
    bonus: int
    """Added to the attack roll."""
    damage: str
    """Its damage dice."""
    damage_type: str
    """The type of its damage."""
    reach: int | None
    """Its reach in feet, or null if it cannot strike in melee."""
    range: int | None
    """Its range in feet, or null if it has none."""
    tags: list[str]
    """Its tags."""
    long_range: int | None
    """How far it goes at a disadvantage, or null."""
    extra_damage: list[list[str]]
    """More dice that a hit deals, each with its type."""


class Body(Reply):
    """A creature as it stands."""

    id: str
    """The name that commands and events use."""
    name: str
    """The name that players read."""
    team: str
    """Creatures of different teams are enemies."""
    at: str
    """Its square: the top left one, if it fills several."""
    size: str
    """From `tiny` to `gargantuan`."""
    squares: list[str]
    """All that it fills, row by row: none while it is off the map."""
    presence: str
    """`here`, or `away` while it is off the map, and `at` is where it left from. `gone` is the last to leave."""
    initiative: int | None
    """As stated or as rolled."""
    hp: int
    """Its hit points."""
    max_hp: int
    """Its most hit points."""
    temp_hp: int
    """Its temporary hit points."""
    ac: int
    """Its armor class, with what spells add."""
    state: str
    """`up`, `down`, `dying`, `stable` or `dead`."""
    death_saves: list[int]
    """Its successes and failures."""
    exhaustion: int
    """Its level of exhaustion."""
    speed: int
    """Its speed, with what conditions, spells and zones change."""
    flags: list[str]
    """The flags that it bears, sorted."""
    counters: dict[str, dict[str, int]]
    """The counters and pools of its features, spells and running castings, by source."""
    action: bool
    """Whether its action is unspent."""
    bonus_action: bool
    """Whether its bonus action is unspent."""
    reaction: bool
    """Whether its reaction is unspent."""
    attacks_left: int
    """Further attacks that the action already spent still allows."""
    disengaging: bool
    """Whether it is disengaging."""
    conditions: list[str]
    """Its status conditions, sorted."""
    effects: list[str]
    """The lasting spells that target it, sorted."""
    concentrating: str | None
    """The spell that it is concentrating on."""
    sustain_due: list[str]
    """The spells that it may pay for now."""
    slots: dict[str, int]
    """Its spell slots: level to count left."""
    spells: list[str]
    """The spells that it can cast."""
    features: list[str]
    """Its features, besides those that every creature has."""
    weapons: list[Weapon]
    """Its weapons, the favorite first."""


class Creature(Body):
    """A creature as it stands, in a fight that the server runs."""

    movement: int
    """The feet that it may still move this turn."""


class Zone(Reply):
    """The area that a casting covers."""

    kind: str
    """Its shape."""
    size: int
    """Its size in feet."""
    origin: str
    """The square that it is centered on, or spreads from."""
    toward: str | None
    """The square that it spreads toward, if it has a direction, or at which a wall ends."""
    squares: list[str]
    """All that it covers, row by row."""
    solid: str | None
    """`wall` or `bars`, if nobody can move into it."""
    obscured: str | None
    """`fog` or `darkness`, if it blocks sight."""


class Casting(Reply):
    """A lasting spell, or a feature in use."""

    id: int
    """What events give as `casting`."""
    source: str
    """The spell or feature."""
    owner: str
    """Its caster or bearer."""
    targets: list[str]
    """The creatures that it is on."""
    slot: int
    """The level of the slot that it was cast with, or 0."""
    counters: dict[str, int]
    """Its counters, by name."""
    zone: Zone | None
    """Its zone."""


class Map(Reply):
    """The grid. `A1` is the top left square."""

    width: int
    """Columns."""
    height: int
    """Rows."""
    blocked: list[str]
    """Walls, and the squares of solid zones, row by row."""
    difficult: list[str]
    """Squares that always cost double to step onto, row by row."""
    half_cover: list[str]
    """Squares that give +2 to whoever is behind them, row by row."""
    three_quarters_cover: list[str]
    """Squares that give +5, row by row."""


class State(Status):
    """All that a client needs to draw a fight."""

    name: str
    """The encounter's name."""
    map: Map
    """The grid."""
    creatures: list[Creature]
    """Everyone in the fight, in turn order."""
    castings: list[Casting]
    """The lasting castings, the oldest first."""


class Threat(Reply):
    """A creature whose reach covers a square."""

    creature: str
    """Its id."""
    name: str
    """Its name."""
    at: str
    """The square that it stands on."""
    can_attack: bool
    """Whether it could make an opportunity attack now."""


class Threats(Reply):
    """Who threatens a square."""

    threats: list[Threat]
    """In turn order."""


class Reach(Reply):
    """What a creature threatens."""

    squares: list[str]
    """The squares, row by row."""


class Hazard(Reply):
    """An effect, other than an opportunity attack, that a path would set off or have offered."""

    source: str
    """Its spell or feature."""
    owner: str
    """The creature whose spell or feature that is."""
    squares: list[str]
    """The squares stepped onto as it fires."""
    text: str
    """What it would do, in plain words."""


class Preview(Reply):
    """A planned move. It assumes that every offer is taken, and that nothing stops the mover."""

    path: list[str]
    """The squares stepped onto."""
    cost: int
    """Feet of movement."""
    provokes: bool
    """Whether it would provoke any opportunity attack."""
    attackers: list[Threat]
    """Who would be offered one."""
    disengaging: bool
    """Whether the mover is disengaging."""
    hazards: list[Hazard]
    """What else it would set off."""
    message: str
    """All that in plain words, or why the path is illegal."""
    refused: str | None
    """If the path is illegal, the code with which the move would be refused."""


class LegalCommand(Reply):
    """A command that would be accepted now."""

    command: str
    """Its text, to send to `command` as it is."""
    verb: str
    """Its first word."""
    arguments: dict[str, str | int | list[str]]
    """Its parts, such as `to`, `at`, `weapon`, `spell`, `direction` or `option`, for a menu or a bot to sort by."""


class Options(Reply):
    """The answers to the open question, or else what the active creature can do."""

    options: list[LegalCommand]
    """Moves are listed as single steps, and a spell once for each creature that it could be aimed at."""


class Saved(Reply):
    """A fight, saved."""

    save: dict[str, Any]
    """Keep it as it is, and give it to `load`. It holds the content that it needs."""


class Diagnostic(Reply):
    """One problem with content."""

    severity: Literal["error", "warning"]
    """An error stops the content from loading."""
    code: str
    """A stable word for the kind of problem."""
    pointer: str
    """The JSON Pointer of the faulty value, within the encounter, save or document."""
    message: str
    """What is wrong."""
    suggestion: str | None
    """The word that was likely meant."""


class Report(Reply):
    """The outcome of validation."""

    ok: bool
    """Whether there are no errors. There may be warnings."""
    diagnostics: list[Diagnostic]
    """Every problem."""


class Closed(Reply):
    """A fight was forgotten."""

    fight: str
    """Its id, which is never given out again."""


class Checked(Reply):
    """Whether a command would be accepted now."""

    ok: bool
    """Whether it would."""
    refused: str | None
    """If not, the code with which it would be refused."""
    message: str | None
    """If not, why, in plain words."""
    column: int | None
    """For a fault in its text, where that starts, from 1."""


class Version(Reply):
    """What the server is."""

    version: str
    """The release of triggers."""
    format_version: int
    """The newest `formatVersion` of files and saves that it reads."""
    methods: list[str]
    """All that it offers."""


class Listed(Reply):
    """A spell, a feature or a stat block."""

    id: str
    """What encounters and commands call it."""
    name: str
    """The name that players read."""
    kind: Literal["spell", "feature", "creature"]
    """A `creature` is a stat block."""
    bundled: bool
    """False if it came with `--content`, or is a fight's."""
    edition: str | None
    """The edition that it follows, if it names one."""
    whole: bool
    """False if it omits some of its rule."""
    level: int | None
    """A spell's level."""
    challenge: str | None
    """A stat block's challenge rating."""
    classes: list[str]
    """The classes that have it."""
    triggers: list[str]
    """The triggers that it listens to."""


class Listing(Reply):
    """The content that every fight can use."""

    entries: list[Listed]
    """Sorted by id."""


class Description(Listed):
    """What a spell, a feature or a stat block does."""

    text: str
    """Several lines of plain English, made from its data."""
    document: dict[str, Any]
    """Its JSON, with every default written out."""
