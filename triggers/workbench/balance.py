"""A simulation in the background, of the saved pack against the edited one."""

import threading

from triggers import Combat, ContentError, TriggersError, to_json
from triggers.commands import Command
from triggers.simulation import simple_tactics, simulate
from triggers.workbench.encounters import Sources, self_contained
from triggers.workbench.errors import Fault, Json
from triggers.workbench.sources import library_of


class Run:
    """One simulation. It starts at once."""

    def __init__(self, setup: Json, saved: Sources, edited: Sources, fights: int, seed: int) -> None:
        changed = [one for path, one in edited.items() if path not in saved or one.text != saved[path].text]
        for one in changed:
            one.require_sound()
        self._setup, self._content = self_contained(setup), library_of(saved.values())
        self._changes = [{"kind": entry.kind} | entry.to_json() for one in changed for entry in one.entries]
        self._stopped = threading.Event()
        self.status: Json = {"state": "running", "done": 0, "fights": fights}
        self.status["edited"] = [one.path for one in changed if one.entries]
        threading.Thread(target=self._run, args=(fights, seed), daemon=True).start()

    def stop(self) -> None:
        """Give it up at the next command."""
        self._stopped.set()

    def _run(self, fights: int, seed: int) -> None:
        edited = self._setup | {"content": [*self._setup.get("content", ()), *self._changes]}
        ending: Json = {"state": "failed", "message": "The simulation broke off. The terminal has the details."}
        try:
            report = simulate(
                self._setup,
                fights=fights,
                seed=seed,
                content=self._content,
                compare=edited if self._changes else None,
                tactics=self._tactics,
                workers=1,
                progress=lambda done: self.status.update(done=done),
            )
            ending = {"state": "done", "report": to_json(report)}
        except ContentError as error:
            ending["message"] = " ".join(found.text for found in error.diagnostics[:3])
        except (TriggersError, Fault) as error:
            ending["message"] = str(error)
        finally:
            self.status = self.status | ({"state": "stopped"} if self._stopped.is_set() else ending)

    def _tactics(self, combat: Combat) -> Command:
        if self._stopped.is_set():
            raise Fault("It was stopped.")
        return simple_tactics(combat)
