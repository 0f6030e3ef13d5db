"""The warning before a dangerous move."""

from triggers import Combat, commands
from triggers.cli.play.terminal import Keyboard, write
from triggers.commands import Command
from triggers.wording import listing


def confirm_move(combat: Combat, move: commands.Move, keyboard: Keyboard) -> list[Command]:
    """What the player wants done, once told what a move would set off: the move, Disengage first, or nothing."""
    preview = combat.preview(move)
    if not (preview.provokes or preview.hazards):
        return [move]
    answers = ["yes", "no"]
    if len(preview.path) > 1:
        write(f"The path is {' → '.join((combat.active.at, *preview.path))}.")
    if preview.provokes:
        write(preview.message, "bold yellow")
        answers += ["disengage"] if _weigh_disengaging(combat, move) else []
    else:
        for hazard in preview.hazards:
            write(hazard.text, "bold yellow")
    answer = keyboard.choose("Move anyway?", answers)
    if answer == "no":
        write(f"{combat.active.name} stays at {combat.active.at}.")
        return []
    return [commands.Disengage(), move] if answer == "disengage" else [move]


def _weigh_disengaging(combat: Combat, move: commands.Move) -> bool:
    """Whether Disengage can be taken. If not, or if it would not stop every attack, say so."""
    trial = combat.copy()
    if refusal := trial.do(commands.Disengage()).refusal:
        write(f"You cannot disengage. {refusal.message}", "yellow")
        return False
    if undeterred := trial.preview(move).attackers:
        write(f"Disengaging would not stop {listing(threat.name for threat in undeterred)}.", "yellow")
    return True
