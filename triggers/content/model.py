"""The base of every file model, and the plumbing that keeps models and schemas in agreement.

Fields state shape only, in terms that JSON Schema can state too. What spans fields, or depends on where a part
stands, is in its `problems`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic.alias_generators import to_camel
from pydantic_core import CoreSchema, core_schema
from typing_extensions import TypeAliasType

from triggers.content.diagnostics import Problem
from triggers.content.scope import Scope

T = TypeVar("T")

HOST_ARM = "<host>"
"""The arm of a union that takes a host's own prefixed words."""


class Model(BaseModel):
    """Something in a file: strict, closed, immutable, and camelCase on disk."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, alias_generator=to_camel, defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **keys: Any) -> None:
        # Pydantic has noted the class variables, and would read their annotations again for every subclass.
        for name in cls.__class_vars__:
            cls.__annotations__.pop(name, None)

    def to_json(self) -> dict[str, Any]:
        """This part as a file would hold it, with every default written out."""
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)

    def says(self, name: str) -> bool:
        """Whether the file gives a field. A default that could surprise draws no warning once it is written out."""
        return name in self.__pydantic_fields_set__

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # Code that takes any word asks for keys that most of them lack, and pydantic is slow to say so.
            if name[0] == "_" or self.__pydantic_extra__:
                return super().__getattr__(name)
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


class Part(Model):
    """A part of an effect, which knows where it has meaning and what it needs of a world."""

    needs: ClassVar[tuple[str, ...]] = ()
    """The protocols of `triggers.world` that it needs, and the acts that a host may resolve in their place."""
    one_of: ClassVar[tuple[str, ...]] = ()
    """Fields of which at least one must be given."""
    rolled: ClassVar[tuple[str, ...]] = ()
    """Fields whose numbers may have dice in them."""
    reads: ClassVar[tuple[str, ...]] = ()
    """What of the fight it looks at that a step can change, as `BaseStep.writes` names it."""
    only_with: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """For each field that means nothing alone: the field, and then those of which it needs one."""
    voids: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """For each field that leaves others with no meaning: the field, and then those."""
    idle: ClassVar[tuple[tuple[str, object], ...]] = ()
    """Fields, each with the value at which it does nothing."""
    distinct: ClassVar[tuple[str, ...]] = ()
    """Fields whose roles mean nothing unless they are different creatures."""
    of_one: ClassVar[tuple[str, ...]] = ()
    """Fields that take only the first of the creatures in their role."""

    def world_needs(self) -> Iterable[str]:
        """`needs`, for a part whose keys decide them."""
        return self.needs

    def problems(self, scope: Scope) -> Iterator[Problem]:
        """Its own faults where it stands, placed from itself. Its roles and inner parts are checked for it."""
        return iter(())


class Word(Part):
    """A trigger, condition, step or term: a part that is told from its siblings by `type`."""

    family: ClassVar["Family[Any] | None"] = None
    example: ClassVar[str]
    if TYPE_CHECKING:
        type: str

    @classmethod
    def __pydantic_init_subclass__(cls, **keys: Any) -> None:
        super().__pydantic_init_subclass__(**keys)
        if cls.family is not None and "type" in cls.model_fields:
            cls.family.arms[f"<{cls.word()}>"] = cls

    @classmethod
    def word(cls) -> str:
        """The value of `type` that selects this model."""
        return str(get_args(cls.model_fields["type"].annotation)[0])


W = TypeVar("W", bound=Word)


class _NotNull:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        return schema["schema"] if schema["type"] == "nullable" else schema


Maybe = Annotated[T | None, _NotNull()]
"""A key that may be left out. It is `None` in Python, but never `null` in a file."""


@dataclass(frozen=True, eq=False)
class Choice:
    """Marks a union whose arm is picked before validation, so that one mistake gives one error.

    Arms are tagged `<like this>`, which no key of ours is, so an error's path is easy to clean.
    """

    arms: Mapping[str, Any]
    pick: Callable[[Any], str | None]
    tests: Mapping[str, Any] = field(default_factory=dict)
    """`pick` as JSON Schema: a test for each arm but the last, tried in order. A union on `type` has none."""
    name: str | None = None
    """What its members are called."""

    def __get_pydantic_core_schema__(self, _source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        arms = {tag: handler.generate_schema(arm) for tag, arm in self.arms.items()}
        words = [tag[1:-1] for tag in self.arms if tag != HOST_ARM]
        return core_schema.tagged_union_schema(
            arms,
            self.pick,
            custom_error_type="unknown_arm",
            custom_error_message="not a known {family}",
            custom_error_context={"family": self.name or "", "words": " ".join(words)},
            metadata={"family": self.name, "tests": self.tests},
        )


class Family(Generic[W]):
    """All the words of one kind. A word joins it by being declared."""

    def __init__(self, name: str, *words: type[W]) -> None:
        self.name = name
        self.arms: dict[str, type[W]] = {f"<{model.word()}>": model for model in words}
        self.choice = Choice(self.arms, _by_type, name=name)
        """The annotation of a key that takes any of them."""

    def __iter__(self) -> Iterator[type[W]]:
        return (model for tag, model in self.arms.items() if tag != HOST_ARM)

    def union(self) -> Any:
        """Its models as one type."""
        return reduce(or_, self.arms.values())


def _by_type(value: Any) -> str | None:
    word = value.get("type") if isinstance(value, dict) else getattr(value, "type", None)
    if not isinstance(word, str) or word == "host":
        return None
    return HOST_ARM if ":" in word else f"<{word}>"


def has_key(key: str) -> dict[str, Any]:
    """The JSON Schema test for an object with a key. Strict validators want a required key declared."""
    return {"type": "object", "required": [key], "properties": {key: True}}


def object_or(model: Any, other: Any) -> Choice:
    """A choice between an object and a short form that is not one."""
    return Choice(
        {"<object>": model, "<other>": other},
        lambda value: "<object>" if isinstance(value, dict | BaseModel) else "<other>",
        {"<object>": {"type": "object"}},
    )


def list_or(many: Any, one: Any) -> Choice:
    """A choice between a list and a lone value."""
    return Choice(
        {"<list>": many, "<other>": one},
        lambda value: "<list>" if isinstance(value, list) else "<other>",
        {"<list>": {"type": "array"}},
    )


def find_in(annotation: Any, wanted: Callable[[Any], bool]) -> Any:
    """The first thing in an annotation, however deep, that is wanted."""
    if wanted(annotation):
        return annotation
    if isinstance(annotation, TypeAliasType):
        return find_in(annotation.__value__, wanted)
    inner = annotation if isinstance(annotation, tuple) else get_args(annotation)
    return next((found for part in inner if (found := find_in(part, wanted))), None)
