"""What a part of a file can count on where it stands. Each word checks itself against this."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from triggers.content.diagnostics import Problem
from triggers.content.errors import closest
from triggers.wording import listing


class FileFacts(NamedTuple):
    """What holds throughout one file."""

    counters: Collection[str] = ()
    """Its counters and pools."""
    routines: Collection[str] = ()
    options: Collection[str] = ()
    """The ids of the options of all its `choose` steps."""
    tested_options: Collection[str] = ()
    flagged: Mapping[str, Collection[str]] = {}
    """For each flag that it sets, the roles that it sets it on."""
    words: Collection[str] = ()
    """The types of all its steps."""
    gives: bool = False
    """Whether any step leaves something on a creature."""
    level: int = 0
    feet: int = 0
    """Its range."""
    targets_owner: bool = False
    has_many_targets: bool = False
    takes_the_dead: bool = False
    """Whether its `targets.states` let a dead creature be one."""
    has_kept_type: bool = False
    """Whether the spell keeps a damage type: that of the damage it is cast in answer to, or one that is chosen."""
    has_area: bool = False
    has_placed_zone: bool = False
    has_wall: bool = False
    has_ring: bool = False
    has_duration: bool = False
    concentrates: bool = False
    end_reasons: Collection[str] = ()
    """Those for which it can end, or let a target go."""
    runs_out: tuple[str, str] | None = None
    """If it lasts one round: at which edge of whose next turn it ends."""


class Scope(NamedTuple):
    """Facts of the file, of the trigger, and of the steps around."""

    file: FileFacts = FileFacts()
    lasts: bool = False
    """Whether what is given here has a duration to last for."""
    label: str = "immediate"
    """The trigger, for messages."""
    stage: str | None = None
    """`before` or `after` the act being answered, if there is one."""
    says_timing: bool = False
    answers: frozenset[str] = frozenset()
    """The acts being answered, as `BaseTrigger.answers` names them."""
    allows: frozenset[str] = frozenset()
    """The changes that can still be made to them, as `BaseTrigger.allows` names them."""
    allowed_earlier: frozenset[str] = frozenset()
    """Those that could be made with the other timing."""
    has_slot: bool = True
    has_place: bool = False
    """Whether a player names a place with what sets this off."""
    is_aimed: bool = False
    """Whether a place is named with it, or with the cast that it is part of."""
    has_ended: bool = False
    """Whether the casting is over, or has let these targets go."""

    roles: frozenset[str] = frozenset({"owner"})
    has_target: bool = True
    twins: tuple[frozenset[str], ...] = ()
    """Groups of roles that are always one and the same creature here."""
    many: frozenset[str] = frozenset()
    """The roles that may hold several creatures."""
    foes: frozenset[str] = frozenset()
    """The roles that most likely hold enemies of the owner."""
    listened: str | None = None
    """The role of the creature that the trigger listens to."""
    focus: str | None = None
    """The role that a filter, or the step around, is about, if a reader could take it for the target."""
    must_say_who: bool = False
    is_bounded: bool = True
    """Whether something limits how far off the `actor` and the `recipient` are."""
    is_for_some: bool = False
    """Whether this runs for only some of the casting's several targets."""

    in_hit: bool = False
    hit: str | None = None
    """The role of the creature hit, where damage to it would be taken for part of the hit."""
    apart: str | None = None
    """Why damage here cannot join that hit: the type of a step in the way, or `timing`, or `result`."""
    halved: str | None = None
    """The role that takes half of the damage here, after a save that is made or an attack that misses."""
    written: frozenset[str] = frozenset()
    """What the steps before this one, since the hit, may have changed, as `BaseStep.writes` names it."""
    has_dealt: bool = False
    ends_next: str | None = None
    """`now` if this very effect goes on to end the spell, and `soon` if it may, or if the next on its trigger does."""
    is_shared: bool = False
    """Whether this is inside a routine, which may also run elsewhere."""
    is_recast: bool = False
    """Whether the `target` here is some other role's creature, and perhaps none of the casting's."""
    is_test: bool = False
    """Whether this is inside a condition, where that bears on a check."""
    rolls: bool = False
    """Whether a number here may have dice in it."""

    def are_same(self, one: str, other: str) -> bool:
        """Whether two roles are always one creature here."""
        return one == other or any(one in group and other in group for group in self.twins)

    def with_target(self, role: str) -> "Scope":
        """The scope in which those in a role are the `target`."""
        if role == "target":
            return self._replace(focus=None, must_say_who=False)
        groups = [group - {"target"} for group in self.twins]
        own = next((group for group in groups if role in group), frozenset({role}))
        return self._replace(
            has_target=True,
            is_recast=True,
            twins=(*(group for group in groups if group != own), own | {"target"}),
            many=self.many | {"target"} if role in self.many else self.many - {"target"},
            foes=self.foes | {"target"} if role in self.foes else self.foes - {"target"},
            focus=None,
            must_say_who=False,
        )

    def need_role(self, role: str, *at: str | int) -> Iterator[Problem]:
        """The fault, if no creature has a role here."""
        if role in self.roles:
            if role == "target" and not self.has_target and "retarget" not in self.file.words:
                yield Problem("no-effect", at, 'A spell with only a zone has no "target". Name another role.')
        elif role == "zone":
            yield Problem("unknown-reference", at, 'This needs a "zone", and there is none here.')
        elif role == "selected":
            yield Problem("no-such-role", at, 'No one is "selected" outside a "select" step or "onBump".')
        else:
            known = listing(sorted(self.roles - {"destination"}))
            yield Problem("no-such-role", at, f'There is no "{role}" on {self.label}, only {known}.')

    def need_counter(self, name: str) -> Iterator[Problem]:
        """The fault, if the file has no such counter."""
        return need_known(name, self.file.counters, "counter")

    def need_counters(self, names: Iterable[str], key: str) -> Iterator[Problem]:
        """The fault of each key of an object that names no counter of the file."""
        for name in names:
            yield from (p._replace(pointer=(key, name), on_key=True) for p in self.need_counter(name))

    def need_same_type(self, *at: str | int) -> Iterator[Problem]:
        """The fault, if the damage type `same` has nothing to mean."""
        if not (
            self.in_hit
            or self.file.has_kept_type
            or self.answers & {"hit", "damage"}
            or ("attack" in self.answers and self.has_rolled)
        ):
            yield Problem("misplaced", at, 'There is no hit or damage here for "same" to mean.')

    @property
    def has_rolled(self) -> bool:
        """Whether the d20 of an attack, a save or a check that is being answered has been rolled."""
        if "attack" in self.answers:
            return "decoy" not in self.allows
        return self.stage == "after" and not self.answers.isdisjoint(("save", "check"))

    @property
    def owner_acts(self) -> bool:
        """Whether the owner does something to another creature here, while `target` is still the owner itself."""
        does_to_another = self.listened == "actor" and not self.answers.isdisjoint(("attack", "damage", "cast"))
        return does_to_another and self.are_same("actor", "owner") and self.are_same("target", "owner")


def need_known(name: str, known: Collection[str], key: str) -> Iterator[Problem]:
    """The fault, if the value of a key is not among those that the file declares."""
    if name not in known:
        yield Problem("unknown-reference", (key,), f'This file has no {key} "{name}".', closest(name, known))


def no_effect(key: str, why: str) -> Problem:
    """The warning for a key, or with `type` a whole step, that does nothing where it stands."""
    subject = "This" if key == "type" else f'"{key}"'
    return Problem("no-effect", (key,), f"{subject} does nothing here: {why}.", on_key=key != "type")


def cannot_fire(key: str, why: str) -> Problem:
    """The warning for a trigger that one of its keys keeps from ever firing."""
    return Problem("cannot-fire", (key,), f"This can never fire: {why}.")
