"""What each command checks and does. The modules register their rules on import."""

from triggers.combat.rules import actions, attacks, campaign, moves, referee, spells, standard, turns  # noqa: F401
