"""What a part of a file can count on where it stands. Each word checks itself against this."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from triggers.content.diagnostics import Problem
from triggers.content.errors import closest
from triggers.wording import listing


class Scope(NamedTuple):
    """Facts of the file, of the trigger, and of the steps around."""

    counters: Collection[str] = ()
    options: Collection[str] = ()
    """The ids of the options of all the file's `choose` steps."""
    lasts: bool = False
    """Whether what is given here has a duration to last for."""
    targets_owner: bool = False
    has_kept_type: bool = False
    """Whether the spell is cast in answer to damage, whose type it keeps."""

    label: str = "immediate"
    """The trigger, for messages."""
    roles: frozenset[str] = frozenset({"owner"})
    answers: frozenset[str] = frozenset()
    """The acts being answered, as `BaseTrigger.answers` names them."""
    allows: frozenset[str] = frozenset()
    """The changes that can still be made to them, as `BaseTrigger.allows` names them."""
    allowed_earlier: frozenset[str] = frozenset()
    """Those that could be made with the other timing."""
    has_target: bool = True
    has_slot: bool = True
    must_say_who: bool = False
    under_filter: bool = False
    """Whether the trigger listens to creatures other than the target."""
    has_ended: bool = False
    """Whether the casting is over, or has let these targets go."""

    in_hit: bool = False
    has_dealt: bool = False
    rolls: bool = False
    """Whether a number here may have dice in it."""

    def need_role(self, role: str, *at: str | int) -> Iterator[Problem]:
        """The fault, if no creature has a role here."""
        if role in self.roles:
            return
        if role == "zone":
            yield Problem("unknown-reference", at, 'This needs a "zone", and there is none here.')
        elif role == "selected":
            yield Problem("no-such-role", at, 'No one is "selected" outside a "select" step or "onBump".')
        else:
            known = listing(sorted(self.roles - {"destination"}))
            yield Problem("no-such-role", at, f'There is no "{role}" on {self.label}, only {known}.')

    def need_counter(self, name: str) -> Iterator[Problem]:
        """The fault, if the file has no such counter."""
        return need_known(name, self.counters, "counter")

    def need_same_type(self, *at: str | int) -> Iterator[Problem]:
        """The fault, if the damage type `same` has nothing to mean."""
        if not (self.in_hit or self.has_kept_type or self.answers & {"hit", "damage"}):
            yield Problem("misplaced", at, 'There is no hit or damage here for "same" to mean.')


def need_known(name: str, known: Collection[str], key: str) -> Iterator[Problem]:
    """The fault, if the value of a key is not among those that the file declares."""
    if name not in known:
        yield Problem("unknown-reference", (key,), f'This file has no {key} "{name}".', closest(name, known))
