"""What each method gives. A part that is `Sent` takes its shape from the library's own type."""

from typing import Any, Literal

from pydantic import JsonValue

from triggers.combat.results import MoveResult
from triggers.combat.threats import Threat
from triggers.combat.views.view import Seen
from triggers.engine import Pool, Question
from triggers.events import Silence
from triggers.narration import Line
from triggers.protocol.sending import Reply, Sent
from triggers.world import Policy, Weapon


class Status(Reply):
    """Where a fight stands."""

    fight: str
    """The fight's id."""
    round: int
    """The round, from 1."""
    turn: str
    """The creature whose turn it is."""
    question: Sent[Question] | None
    """The open question. While there is one, no command but its answer is accepted."""
    teams: list[str]
    """The teams that still have a creature up."""
    over: bool
    """Whether the fight was ended, or at most one team is left."""


class TeamStatus(Reply):
    team: str
    """Whose view it is."""
    round: int
    """The round, from 1."""
    turn: str | None
    """The creature whose turn it is, if the team sees it."""
    question: Sent[Question] | None
    """The open question, if it is the team's own. Answer it with `team`."""
    events: list[Any]
    """What it saw happen, numbered afresh. One that it could not see is `someone unseen`."""
    lines: list[Sent[Line]]
    """The same in plain words."""


class TeamOutcome(TeamStatus):
    """One team's part of what a message set off."""

    move: Sent[MoveResult] | None
    """For a `move` of its own that is now over, how it went."""


class Outcome(Status):
    """What one message set off, and where the fight then stands."""

    events: list[Any]
    """What happened, in order."""
    lines: list[Sent[Line]]
    """The same in plain words."""
    silences: list[Sent[Silence]]
    """With `explain`, why each subscribed trigger that did not fire stayed silent."""
    move: Sent[MoveResult] | None
    """For a `move` that is now over, how it went."""
    stopped: str | None
    """`halted` or `entity_died`, if a move began and was cut short."""
    unused_rolls: dict[str, list[int]]
    """The faces in the message's `rolls` that were not rolled. They are dropped."""
    views: dict[str, TeamOutcome]
    """By team, the part that it may be shown, for each team that any message has named."""


class Undone(Status):
    """Where a fight stands after `undo`."""

    undone: str | None
    """The command that was taken back, or null if there was none."""


class Loaded(Status):
    """Where a resumed fight stands."""

    warnings: list[str]
    """Says so if the saved commands now play otherwise, so that a question or an undo was lost."""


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
    weapons: list[Sent[Weapon]]
    """Its weapons, the favorite first."""
    max_slots: dict[int, int]
    """Its slots when it is rested."""
    pools: dict[str, Sent[Pool]]
    """Its limited uses and hit dice, by the names that `set` takes."""
    reactions: Policy
    """What it does when offered a reaction."""
    policies: dict[str, Policy]
    """The same for single spells and features, by id."""
    data: JsonValue
    """The client's own JSON, as the encounter gave it."""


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


class TeamState(TeamStatus):
    """All that one team may know of a fight. It has `events` and `lines` only if `history` was asked for."""

    map: Map
    """The grid, without solid zones, which are among the `castings`."""
    creatures: list[Sent[Seen]]
    """Its own creatures and those in sight, in turn order."""
    castings: list[Casting]
    """Those by or on these creatures, and zones in sight. Others' have no `slot` or `counters`."""


class Threats(Reply):
    """Who threatens a square."""

    threats: list[Sent[Threat]]
    """In turn order."""


class Reach(Reply):
    """What a creature threatens."""

    squares: list[str]
    """The squares, row by row."""


class LegalCommand(Reply):
    """A command that would be accepted now."""

    command: str
    """Its text, to send to `command` as it is."""
    verb: str
    """Its first word."""
    arguments: dict[str, str | int | bool | list[str]]
    """Its parts, such as `to`, `at`, `weapon`, `spell`, `direction` or `option`, for a menu or a bot to sort by."""


class Options(Reply):
    """The answers to the open question, or else what the active creature can do."""

    options: list[LegalCommand]
    """Moves are listed as single steps, and a spell once for each creature that it could be aimed at."""


class Saved(Reply):
    """A fight, saved."""

    save: dict[str, Any]
    """Keep it as it is, and give it to `load`. It holds the content that it needs."""


class Exported(Reply):
    """A creature as it would be if the fight ended now."""

    creature: dict[str, Any]
    """It, as a creature of the next encounter, with all that it has spent."""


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


class OpenFight(Reply):
    """A fight that the server holds."""

    fight: str
    """Its id."""
    name: str
    """Its encounter's name."""
    hosted: bool
    """Whether a client keeps its state, so that it takes the `engine.*` methods."""


class Fights(Reply):
    """The fights that the server holds, for a client that has lost their ids."""

    fights: list[OpenFight]
    """The oldest first."""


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
