"""Saving a session and resuming it: its fight, the command that is waiting, and some that can be undone."""

import warnings
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from triggers.combat import saved
from triggers.combat.session import Session
from triggers.content import limits
from triggers.content.diagnostics import ContentError
from triggers.content.document import Document
from triggers.content.reader import Input
from triggers.content.saves import read_save
from triggers.content.vocabulary import Vocabulary


def dump(session: Session, name: str, undo: int) -> dict[str, Any]:
    """The save. What can be undone is an earlier state, and the commands that lead on from it."""
    state = partial(saved.dump, session.fight, name)
    save, replay = session.rewound(state, sealed=True)
    if past := session.looking_back(undo, state):
        start, replays = past
        if start["engine"]["content"] == save["engine"]["content"]:
            del start["engine"]["content"]
        save["undo"] = {"start": start, "commands": list(map(saved.dump_replay, replays))}
    return save | {"waiting": saved.dump_replay(replay)} if replay else save


def resume(source: Input, vocabulary: Vocabulary | None, explain: bool, history: bool) -> tuple[Session, str]:
    """The session that a save describes, and its name. Raises `ContentError`."""
    is_json = isinstance(source, Mapping)
    document = Document.of(dict(source), "<saved>") if is_json else Document.read(Path(source), limits.SAVE_BYTES)  # type: ignore[arg-type]
    state = read_save(saved.SavedFight, document, vocabulary)
    session = Session(*saved.build(state, document, vocabulary, explain), history)
    if state.undo and history:
        if relived := _with_past(state, state.undo, session, vocabulary, explain):
            session = relived
        else:
            _warn("The saved commands no longer lead to the saved fight. It resumes whole, with nothing to undo.")
    if state.waiting and not session.replay(state.waiting.to_replay()):
        what = f'"{state.waiting.command}"' if state.waiting.command else "The first turn"
        _warn(f"{what} no longer leads to its question as it was saved. The fight resumes before it.")
    return session, state.name


def _with_past(
    state: saved.SavedFight, past: saved.Past, present: Session, vocabulary: Vocabulary | None, explain: bool
) -> Session | None:
    """The same fight, reached by playing its last commands again."""
    engine = past.start.get("engine")
    engine = {"content": state.engine["content"], **engine} if isinstance(engine, dict) else engine
    try:
        document = Document.of(past.start | {"engine": engine}, "<saved>")
        start = read_save(saved.SavedFight, document, vocabulary)
        session = Session(*saved.build(start, document, vocabulary, explain), True)
    except ContentError:
        return None
    if not session.relive([command.to_replay() for command in past.commands]):
        return None
    return session if saved.dump(session.fight, "", None) == saved.dump(present.fight, "", None) else None


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=4)
