"""What the formats of saved games share."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

from pydantic import Field

from triggers.content.diagnostics import WARNINGS, ContentError, Pointer, Problem
from triggers.content.document import Document
from triggers.content.shape import conform
from triggers.content.spell import File
from triggers.content.vocabulary import Vocabulary

Serial = Annotated[int, Field(ge=0, lt=2**53)]


class SavedFile(File):
    """A save, which can say where it contradicts itself."""

    def faults(self) -> Iterator[tuple[Pointer, str]]:
        """Each contradiction, with its place."""
        raise NotImplementedError


S = TypeVar("S", bound=SavedFile)


def read_save(model: type[S], document: Document, vocabulary: Vocabulary | None) -> S:
    """A save's model, or `ContentError`."""
    kind = model.model_fields["kind"].annotation.__args__[0]  # type: ignore[union-attr]
    saved = None
    if not isinstance(document.data, dict) or document.data.get("kind") != kind:
        document.report(Problem("unknown-kind", (), f'This is not a save of the kind "{kind}".'))
    else:
        saved, problems = conform(model, document.data, vocabulary)
        newer = [problem for problem in problems if problem.code == "newer-format"]
        faults = [(p.pointer, p.message) for p in problems if p.code not in WARNINGS]
        faults += saved.faults() if saved else ()
        document.report(
            *(newer or (Problem("damaged-save", at, f"The save is damaged. {text}") for at, text in faults))
        )
    if document.errors or saved is None:
        raise ContentError(document.errors)
    return saved


def without_nulls(**keys: Any) -> dict[str, Any]:
    """The keys that have a value. Saves hold no nulls."""
    return {key: value for key, value in keys.items() if value is not None}
