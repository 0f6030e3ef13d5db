"""Choices that the engine hands back to be answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from triggers.content.errors import did_you_mean
from triggers.engine.errors import Refusal
from triggers.wording import listing
from triggers.world import Creature


@dataclass(frozen=True, slots=True)
class Option:
    """One legal answer."""

    id: str
    """The answer that picks it."""
    text: str
    """What it does, in plain words."""
    source: str | None = None
    """The spell or feature that offers it."""
    slots: tuple[int, ...] = ()
    """For a spell, the slot levels that it may be cast with."""
    tags: tuple[str, ...] = ()
    """For an attack, its tags."""
    value: Any = None
    """The creature, place or die face that it stands for, as the host knows it."""
    cost: str | None = None
    """For an offer, what pays for it: `reaction`, `bonus_action`, `legendary` or `free`."""
    spends: Mapping[str, int] = field(default_factory=dict, hash=False)
    """What it takes from counters and pools besides."""
    helps: bool | None = None
    """Whether it could turn the roll at hand its owner's way. `None` if it is not about that, or does more."""


class Reply(NamedTuple):
    """A checked answer: the position of the option picked, or `None` for no."""

    choice: int | None
    slot: int | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that a player, or the referee, must make before the act goes on."""

    id: str
    """What an answer gives as `question`."""
    kind: str
    """`reaction`, `offer`, `go_on`, `redirect`, `choice`, `select`, `place`, `roll` or `distance`."""
    who: Creature | None
    """Who must answer. `None` is the referee."""
    text: str
    """Why it is asked."""
    options: tuple[Option, ...]
    """What is on offer."""
    can_decline: bool
    """Whether `no` is one of them."""
    default: str
    """The answer to give when nobody does."""
    about: tuple[Any, ...] = ()
    """The other creature that it concerns, if any. For `distance`, the two creatures and the feet."""

    @property
    def answers(self) -> tuple[str, ...]:
        """Every legal answer. `yes` takes the first option, where there is an obvious one."""
        ids = tuple(option.id for option in self.options)
        yes = ("yes",) if self.kind in ("reaction", "offer") else ()
        return (*yes, *ids, *(("no",) if self.can_decline else ()))

    def check(self, answer: object, slot: int | None = None) -> Reply:
        """Match an answer to an option, or raise `Refusal`."""
        word = ("yes" if answer else "no") if isinstance(answer, bool) else str(answer)
        choice = self._find(word)
        if choice is None and not (self.can_decline and word.casefold() == "no"):
            answers = self.answers if len(self.answers) <= 12 else (*self.answers[:11], "others")
            message = f'"{word}" is not an answer here: say {listing(answers, "or")}.'
            raise Refusal("invalid_answer", message + did_you_mean(word, self.answers))
        slots = () if choice is None else self.options[choice].slots
        if slot is not None and slot not in slots:
            if not slots:
                raise Refusal("invalid_answer", "That answer takes no slot.")
            raise Refusal("no_slot", f"A level {slot} slot will not do: use level {listing(slots, 'or')}.")
        return Reply(choice, slot or (slots[0] if slots else None))

    def _find(self, word: str) -> int | None:
        folded = word.casefold()
        if folded == "yes" and ("yes" in self.answers or len(self.options) == 1):
            return 0
        ids = [option.id for option in self.options]
        for names, wanted in (ids, word), (map(str.casefold, ids), folded), ((o.source for o in self.options), folded):
            for index, name in enumerate(names):
                if name == wanted:
                    return index
        return None
