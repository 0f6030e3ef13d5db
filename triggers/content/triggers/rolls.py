"""Triggers on saves and checks."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import Field

from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope
from triggers.content.triggers.base import Reactive
from triggers.content.words import Ability, Harm, Label, Names, Timing
from triggers.wording import listing, with_article


class Testing(Reactive):
    """A trigger on a roll against a DC."""

    allows = allows_after = ("roll",)
    sides = True
    timing: Timing = Field("before", description="`before` the die is rolled, or `after`.")
    role: Literal["actor", "recipient"] = Field(
        "actor", description="`actor`: the creature listened to rolls. `recipient`: it makes another roll."
    )
    abilities: Maybe[Sequence[str]] = None
    tag: Maybe[Label] = None
    outcome: Maybe[Literal["success", "failure"]] = Field(None, description="With `after`: only this result.")

    def act_phrase(self) -> str:
        does, do = {"success": ("passes", "pass"), "failure": ("fails", "fail"), None: ("rolls", "roll")}[self.outcome]
        kind = " ".join(word for word in (listing(self.abilities or (), "or"), self.tag, *self.answers) if word)
        return f"{does if self.role == 'actor' else f'has another creature {do}'} {with_article(kind)}"

    def occasion(self, event: Any, names: Names) -> str:
        test = f"{with_article(event.ability)} {self.answers[0]}"
        if event.timing == "before":
            return f"{names['actor']} must roll {test}"
        total = "" if event.total is None else f" ({event.total} vs DC {event.dc})"
        return f"{names['actor']} {'passes' if event.success else 'fails'} {test}{total}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.outcome and self.timing == "before":
            yield Problem(
                "never-fires", ("outcome",), f'A {self.answers[0]} has no outcome yet. Add "timing": "after".'
            )


class OnSave(Testing):
    """When a creature (the `actor`) makes a saving throw. Whoever forced it is the `recipient`.

    `after` comes once the die is rolled and before the result is acted on, so the roll can still be changed.
    """

    example = '{"type": "on_save", "abilities": ["constitution"], "tag": "concentration"}'
    actor, recipient = "the creature saving", "the one who forced the save"
    answers = ("save",)
    type: Literal["on_save"]
    abilities: Maybe[list[Literal[Ability, "death"]]] = Field(
        None, description="Only saves of these abilities. A `death` save is of none."
    )
    tag: Maybe[Label] = Field(None, description="`concentration`, `spell`, or a tag of the file behind it.")
    against: Maybe[list[Harm]] = Field(
        None,
        description="Only saves against a file that gives one of these conditions, deals one of these types, "
        "or is so tagged.",
    )

    def act_phrase(self) -> str:
        return super().act_phrase() + (f" against {listing(self.against, 'or')}" if self.against else "")


class OnCheck(Testing):
    """When a creature (the `actor`) makes an ability check. The owner of what calls for it is the `recipient`.

    `after` comes once the die is rolled and before the result is acted on, so the roll can still be changed.
    """

    example = '{"type": "on_check", "abilities": ["strength"], "timing": "after", "outcome": "failure"}'
    actor, recipient = "the creature making the check", "the one who called for the check"
    answers = ("check",)
    type: Literal["on_check"]
    abilities: Maybe[list[Literal[Ability, "spellcasting"]]] = Field(
        None, description="Only checks of these abilities. A `spellcasting` check counts as no other ability's."
    )
    tag: Maybe[Label] = Field(None, description="`spell`, `initiative`, a skill, or a tag of the file behind it.")
