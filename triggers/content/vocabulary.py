"""A host's own words: steps, conditions, damage types and status conditions."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, ValidationError, ValidationInfo, model_validator
from pydantic_core import PydanticCustomError

from triggers.content.model import Word

F = TypeVar("F", bound=Callable[..., Any])


class Extension(NamedTuple):
    """What a host registered under one word."""

    arguments: type[BaseModel] | None
    function: Callable[..., Any]
    does: tuple[str, ...] = ()


class StatusRules(NamedTuple):
    """What a status condition does to the creature that has it, as far as the engine must know."""

    incapacitates: bool = False
    immobilizes: bool = False


class Vocabulary:
    """Words that one host adds to the content it loads. Each has a prefix, as in `acme:zap`."""

    def __init__(self) -> None:
        self.steps: dict[str, Extension] = {}
        self.conditions: dict[str, Extension] = {}
        self.damage_types: list[str] = []
        self.statuses: dict[str, StatusRules] = {}

    def step(
        self,
        word: str,
        arguments: type[BaseModel] | None = None,
        *,
        does: Iterable[Literal["harm", "attack", "damage", "heal"]] = (),
    ) -> Callable[[F], F]:
        """Register `function(context, arguments)` as a step. It may be a generator that runs emitters.

        `does` says what it does to the creatures that it acts on, so that wards know a harmful spell.
        """
        effects = set(does)
        return _registrar(self.steps, word, arguments, (*effects, "harm") if effects - {"heal"} else tuple(effects))

    def condition(self, word: str, arguments: type[BaseModel] | None = None) -> Callable[[F], F]:
        """Register `function(context, arguments) -> bool` as a condition. It must change nothing."""
        return _registrar(self.conditions, word, arguments)

    def damage_type(self, word: str) -> None:
        """Register a damage type."""
        self.damage_types.append(_prefixed(word))

    def status(self, word: str, *, incapacitates: bool = False, immobilizes: bool = False) -> None:
        """Register a status condition."""
        self.statuses[_prefixed(word)] = StatusRules(incapacitates, immobilizes)

    def _merged(self, other: "Vocabulary") -> "Vocabulary":
        if other is self:
            return self
        both = Vocabulary()
        both.steps, both.conditions = self.steps | other.steps, self.conditions | other.conditions
        both.damage_types = list(dict.fromkeys((*self.damage_types, *other.damage_types)))
        both.statuses = self.statuses | other.statuses
        return both


def _prefixed(word: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_-]*:[a-z][a-z0-9_]*", word):
        raise ValueError(f'{word!r} must be a prefix and a snake_case word, such as "acme:zap"')
    return word


def _registrar(
    table: dict[str, Extension], word: str, arguments: type[BaseModel] | None, does: tuple[str, ...] = ()
) -> Callable[[F], F]:
    _prefixed(word)

    def register(function: F) -> F:
        table[word] = Extension(arguments, function, does)
        return function

    return register


class HostWord(Word):
    """A step or condition that a host registered. Its other keys are the host's to check."""

    model_config = ConfigDict(extra="allow")

    type: str = Field(description="The host's word.")
    _does: tuple[str, ...] = PrivateAttr(())

    @classmethod
    def word(cls) -> str:
        return "host"

    @classmethod
    def table(cls, vocabulary: Vocabulary) -> dict[str, Extension]:
        """Where words of this kind are registered."""
        raise NotImplementedError

    def arguments(self, vocabulary: Vocabulary) -> BaseModel | None:
        """The word's own keys, as the host's model reads them."""
        model = self.table(vocabulary)[self.type].arguments
        return model.model_validate(self.model_extra) if model else None

    @model_validator(mode="after")
    def _registered(self, info: ValidationInfo) -> Self:
        vocabulary = info.context or Vocabulary()
        known = self.table(vocabulary)
        if self.type not in known:
            raise PydanticCustomError("unregistered", "not registered", {"words": " ".join(known)})
        try:
            if self.arguments(vocabulary) is None and self.model_extra:
                raise ValueError(f'{self.type} takes no "{next(iter(self.model_extra))}"')
        except ValidationError as error:
            faults = (
                f'"{".".join(map(str, fault["loc"]))}" of {self.type}: {fault["msg"]}' for fault in error.errors()
            )
            raise ValueError("; ".join(faults)) from None
        self._does = known[self.type].does
        return self
