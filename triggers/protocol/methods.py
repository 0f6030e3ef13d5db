"""The methods. To add one, write it here under `@method`: its annotations give its checks and its schema."""

import warnings
from collections.abc import Callable
from functools import cache
from importlib import metadata
from itertools import count
from typing import Any, NamedTuple, TypeVar, get_type_hints

from triggers import commands
from triggers.combat.combat import Combat
from triggers.combat.previews import Preview
from triggers.content.errors import did_you_mean
from triggers.content.library import Library
from triggers.content.limits import FORMAT_VERSION
from triggers.content.loader import load_setup
from triggers.content.shape import shown
from triggers.narration import Narrator
from triggers.protocol import catalog, limits, params, replies, views
from triggers.protocol.errors import RpcError
from triggers.protocol.hosted import saves
from triggers.protocol.hosted.calls import CALLS
from triggers.protocol.hosted.params import CallParams, OpenParams, ReplyParams, ResumeParams
from triggers.protocol.hosted.session import ABANDON, ANSWER
from triggers.protocol.hosted.table import HostedTable
from triggers.protocol.hosted.verdicts import Mirrored, Progress, progress_of
from triggers.protocol.options import as_option, as_text
from triggers.protocol.sending import Reply, reply_for
from triggers.protocol.table import MessageDice, Table
from triggers.scenarios.validation import validate
from triggers.wording import listing

F = TypeVar("F", bound=Callable[..., Any])


class Method(NamedTuple):
    """A method, and the models of what it takes and gives."""

    run: Callable[..., Any]
    description: str
    takes: type[params.Params]
    gives: type[Reply]


_OWN: dict[str, Method] = {}


def method(run: F) -> F:
    """Offer a method of `Server` to clients, under its own name, or for `engine_x`, as `engine.x`."""
    hints = get_type_hints(run)
    gives = hints["return"] if issubclass(hints["return"], Reply) else reply_for(hints["return"])
    _OWN[run.__name__.replace("engine_", "engine.")] = Method(run, run.__doc__ or "", hints["given"], gives)
    return run


class Server:
    """The open fights of one process. `content` is what their encounters may use without holding it."""

    def __init__(self, content: Library, max_fights: int = limits.FIGHTS) -> None:
        self._content, self._max_fights = content, max_fights
        self._tables: dict[str, Table | HostedTable] = {}
        self._serials = count(1)

    def call(self, name: str, given: Any) -> dict[str, Any]:
        """Carry out one request, and return its result as JSON."""
        if name not in METHODS:
            hint = did_you_mean(name, METHODS) or f" The methods are {listing(METHODS)}."
            raise RpcError("unknown_method", f"There is no method {shown(name)}.{hint}")
        run, _, takes, gives = find(name)
        result = run(self, params.read(takes, given))
        return (result if isinstance(result, Reply) else gives.of(result)).to_json()

    @method
    def create(self, given: params.CreateParams) -> replies.Outcome:
        """Start a fight, and begin its first turn."""
        self._check_room()
        if given.scripted and given.seed is not None:
            raise RpcError("invalid_params", 'A "scripted" fight rolls no dice, so it takes no "seed".')
        dice = MessageDice(given.scripted)
        dice.take(given.rolls)
        setup = load_setup(given.encounter, self._content, folder=None)
        combat = Combat(setup, seed=given.seed, dice=dice if given.scripted else None, explain=given.explain)
        return self._open(combat, dice, Narrator(), given).outcome(combat.opening)

    @method
    def command(self, given: params.CommandParams) -> replies.Outcome:
        """Carry out a command, up to its end or its first question."""
        return self._table(given).do(as_text(given.command), given.rolls, given.team)

    @method
    def answer(self, given: params.AnswerParams) -> replies.Outcome:
        """Answer the open question, and go on to the command's end or its next question."""
        return self._table(given).do(commands.Answer(given.answer, given.slot, given.question), given.rolls, given.team)

    @method
    def check(self, given: params.CheckParams) -> replies.Checked:
        """Say why a command would be refused, if it would be. Nothing changes."""
        refusal = self._table(given).combat.check(as_text(given.command))
        if refusal is None:
            return replies.Checked(ok=True, refused=None, message=None, column=None)
        return replies.Checked(ok=False, refused=refusal.code, message=refusal.message, column=refusal.column)

    @method
    def preview(self, given: params.PreviewParams) -> Preview:
        """Say what a move would provoke and set off. Nothing changes, and no die is rolled."""
        return self._table(given).combat.preview(as_text(given.command))

    @method
    def threats(self, given: params.ThreatsParams) -> replies.Threats:
        """List the creatures that threaten a square."""
        return replies.Threats(threats=self._table(given).combat.threats.on(given.square, given.mover))

    @method
    def reach(self, given: params.CreatureParams) -> replies.Reach:
        """List the squares that a creature threatens."""
        return replies.Reach(squares=[*self._table(given).combat.threats.squares(given.creature)])

    @method
    def options(self, given: params.TeamParams) -> replies.Options:
        """List the answers to the open question, or else what the active creature can do."""
        table = self._table(given)
        asker = table.combat if given.team is None else table.view(given.team)
        return replies.Options(options=[*map(as_option, asker.options())])

    @method
    def state(self, given: params.FightParams) -> replies.State:
        """Read the map, the creatures, the castings and the open question."""
        return self._table(given).state()

    @method
    def view(self, given: params.ViewParams) -> replies.TeamState:
        """Read the fight as one team may see it."""
        table = self._table(given)
        return views.state_of(table.view(given.team), table.combat, given.history)

    @method
    def export(self, given: params.CreatureParams) -> replies.Exported:
        """Give a creature as the next encounter would hold it."""
        return replies.Exported(creature=self._table(given).combat.export(given.creature))

    @method
    def reload(self, given: params.ReloadParams) -> replies.Outcome:
        """Take in edited spells and features, for new castings. Nothing before it can be undone."""
        table = self._table(given)
        return table.outcome(table.combat.reload(catalog.inline(given.content)))

    @method
    def undo(self, given: params.FightParams) -> replies.Undone:
        """Take back the last command, or the one that is waiting, with all that it set off."""
        table = self._table(given)
        command = table.combat.undo()
        return replies.Undone(**table.status(), undone=str(command) if command else None)

    @method
    def save(self, given: params.SaveParams) -> replies.Saved:
        """Give the fight as a save, at any moment."""
        return replies.Saved(save=self._table(given).combat.to_json(undo=given.undo))

    @method
    def load(self, given: params.LoadParams) -> replies.Loaded:
        """Resume a save as a new fight."""
        self._check_room()
        dice = MessageDice(given.scripted)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RuntimeWarning)
            combat = Combat.load(given.save, dice=dice if given.scripted else None, explain=given.explain)
        narrator = Narrator({creature.id: creature.name for creature in combat.creatures})
        # It must hear how a waiting command began, to set the rest under its causes.
        narrator.tell(combat.events, explain=given.explain)
        table = self._open(combat, dice, narrator, given)
        return replies.Loaded(**table.status(), warnings=[str(warning.message) for warning in caught])

    @method
    def validate(self, given: params.ValidateParams) -> replies.Report:
        """Check a spell, a feature, an encounter or settings, and report every problem."""
        return replies.Report.of(validate(given.document, content=self._content))

    @method
    def version(self, given: params.NoParams) -> replies.Version:
        """Give the server's release, and its methods."""
        release = metadata.version("spell-triggers")
        return replies.Version(version=release, format_version=FORMAT_VERSION, methods=METHODS)

    @method
    def list(self, given: params.ListParams) -> replies.Listing:
        """List the spells, features and stat blocks that every fight can use."""
        return replies.Listing(entries=catalog.listed(self._content, given.kind))

    @method
    def describe(self, given: params.DescribeParams) -> replies.Description:
        """Say in plain English what a spell, a feature or a stat block does."""
        content = self._content
        if given.fight is not None:
            content |= self._any_table(given.fight).combat.library
        return catalog.described(given.id, content, given.kind)

    @method
    def fights(self, given: params.NoParams) -> replies.Fights:
        """List the open fights, whichever connection started them."""
        tables = self._tables.values()
        return replies.Fights.of(
            {"fights": [{"fight": t.fight, "name": t.name, "hosted": isinstance(t, HostedTable)} for t in tables]}
        )

    @method
    def close(self, given: params.FightParams) -> replies.Closed:
        """Forget a fight."""
        return replies.Closed(fight=self._tables.pop(self._any_table(given.fight).fight).fight)

    @method
    def engine_open(self, given: OpenParams) -> Mirrored:
        """Start a fight whose state, turns and rules of play the client keeps."""
        return self._host(given)

    @method
    def engine_answer(self, given: ReplyParams) -> Progress:
        """Go on with the act that waits, to its verdict or to what it needs next."""
        return self._hosted(given).take(ANSWER, given)

    @method
    def engine_abandon(self, given: CallParams) -> Progress:
        """Give up every act that waits, and every open verdict. What they have done stands."""
        return self._hosted(given).take(ABANDON, given)

    @method
    def engine_state(self, given: params.FightParams) -> Mirrored:
        """Read the creatures as the server has them, the castings, what is pending, and the last result."""
        return self._hosted(given).state()

    @method
    def engine_save(self, given: params.FightParams) -> replies.Saved:
        """Give the server's part of the fight as a save, at any moment."""
        table = self._hosted(given)
        return replies.Saved(save=saves.dump(table.session, table.name))

    @method
    def engine_load(self, given: ResumeParams) -> Mirrored:
        """Resume a save as a new fight."""
        return self._host(given)

    def _any_table(self, fight: str) -> Table | HostedTable:
        if fight not in self._tables:
            raise RpcError("unknown_fight", f"No fight {shown(fight)} is open.")
        return self._tables[fight]

    def _table(self, given: params.FightParams) -> Table:
        if not isinstance(table := self._any_table(given.fight), Table):
            raise RpcError("invalid_params", f"The client keeps {table.fight}, which takes the engine.* methods.")
        return table

    def _hosted(self, given: params.FightParams) -> HostedTable:
        if isinstance(table := self._any_table(given.fight), Table):
            raise RpcError("invalid_params", f"The server runs {table.fight}, which takes no engine.* method.")
        return table

    def _host(self, given: OpenParams | ResumeParams) -> Mirrored:
        self._check_room()
        table = HostedTable(f"f{next(self._serials)}", given, self._content)
        self._tables[table.fight] = table
        return table.state()

    def _check_room(self) -> None:
        if len(self._tables) >= self._max_fights:
            raise RpcError("too_many_fights", f"The limit of open fights is {self._max_fights:,}. Close one first.")

    def _open(self, combat: Combat, dice: MessageDice, narrator: Narrator, given: params.Starting) -> Table:
        table = Table(f"f{next(self._serials)}", combat, dice, narrator, given.explain)
        for team in given.views:
            table.view(team)
        self._tables[table.fight] = table
        return table


METHODS = [*_OWN, *CALLS]
"""The name of every method."""


@cache
def find(name: str) -> Method:
    """One of the `METHODS`. An emitter's models are made on first use, since most clients need few or none."""
    if name in _OWN:
        return _OWN[name]

    def run(server: Server, given: CallParams) -> Progress:
        return server._hosted(given).take(name, given)

    call = CALLS[name]
    return Method(run, call.description, call.takes, progress_of(call.verdict))
