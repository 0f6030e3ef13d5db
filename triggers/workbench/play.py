"""The fights that pages have open."""

import secrets

from triggers import TriggersError
from triggers.simulation import simple_tactics
from triggers.workbench.actions import actions
from triggers.workbench.board import board, turn
from triggers.workbench.errors import Fault, Json
from triggers.workbench.table import Record, Step, Table

_KEPT = 8


class Fights:
    """The latest tables, by key. A page whose table is gone starts it again from its record."""

    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}

    def __getitem__(self, key: str) -> Table:
        if key not in self._tables:
            raise Fault("The server no longer has this fight.", "gone")
        return self._tables[key]

    def start(self, record: Record) -> Json:
        """Play a record, and show the fight."""
        key, table = secrets.token_hex(8), Table.replayed(record)
        self._tables = dict([*self._tables.items(), (key, table)][-_KEPT:])
        ahead = [step.model_dump() for step in table.ahead]
        return _view(table, 0) | {"key": key, "ahead": ahead, "notes": table.notes}

    def do(self, key: str, step: Step | None) -> Json:
        """Play a step, or with none the computer's choice, and show what changed."""
        table = self[key]
        if table.is_rolling:
            self._tables[key] = table = table.with_face(_face(table, step))
            return _view(table, 0) | {"notes": table.notes}
        try:
            result = table.do(step or Step(do=str(simple_tactics(table.combat)), auto=True))
        except TriggersError as error:
            self._tables[key] = Table.replayed(table.recorded())
            raise Fault(f"{error} The command was taken back.") from None
        if result.refusal and not (step and step.refused):
            raise Fault(result.refusal.message, "refused")
        return _view(table, len(table.told) - 1)


def _face(table: Table, step: Step | None) -> int:
    if step is None:
        raise Fault("A die is waiting for its face.", "refused")
    if refusal := table.combat.check(step.do):
        raise Fault(refusal.message, "refused")
    faces = [word for word in step.do.split() if word.isdecimal()]
    if not faces:
        raise Fault("Answer with the face that the die shows.", "refused")
    return int(faces[-1])


def _view(table: Table, since: int) -> Json:
    combat = table.combat
    told = table.told[since:]
    return {"board": board(combat), "turn": turn(combat), "actions": actions(combat), "since": since, "steps": told}
