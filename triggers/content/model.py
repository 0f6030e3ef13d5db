"""The base of every file model, and the plumbing that keeps models and schemas in agreement.

Models state shape only, in terms that JSON Schema can state too. Rules that span fields live in `checks`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic.alias_generators import to_camel
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T")

HOST_ARM = "<host>"
"""The arm of a union that takes a host's own prefixed words."""


class Model(BaseModel):
    """A part of a file: strict, closed, immutable, and camelCase on disk."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, alias_generator=to_camel, defer_build=True)

    def to_json(self) -> dict[str, Any]:
        """This part as a file would hold it, with every default written out."""
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


class Word(Model):
    """A trigger, condition or step: a model that is told from its siblings by `type`."""

    example: ClassVar[str]

    @classmethod
    def word(cls) -> str:
        """The value of `type` that selects this model."""
        return str(get_args(cls.model_fields["type"].annotation)[0])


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
    family: str | None = None
    """For a union on `type`, what its members are called."""

    def __get_pydantic_core_schema__(self, _source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        arms = {tag: handler.generate_schema(arm) for tag, arm in self.arms.items()}
        words = [tag[1:-1] for tag in self.arms if tag != HOST_ARM]
        return core_schema.tagged_union_schema(
            arms,
            self.pick,
            custom_error_type="unknown_arm",
            custom_error_message="not a known {family}",
            custom_error_context={"family": self.family or "", "words": " ".join(words)},
            metadata={"family": self.family},
        )


def by_type(family: str, union: Any) -> Choice:
    """A choice among the models of `union` by their `type` key."""
    arms = {f"<{model.word()}>": model for model in get_args(union)}

    def pick(value: Any) -> str | None:
        word = value.get("type") if isinstance(value, dict) else getattr(value, "type", None)
        if not isinstance(word, str) or word == "host":
            return None
        return HOST_ARM if ":" in word else f"<{word}>"

    return Choice(arms, pick, family)


def object_or(model: Any, other: Any) -> Choice:
    """A choice between an object and a short form that is not one."""
    return Choice(
        {"<object>": model, "<other>": other},
        lambda value: "<object>" if isinstance(value, dict | BaseModel) else "<other>",
    )
