"""What the standard status conditions do."""

from triggers.content import words

INCAPACITATING = words.INCAPACITATING
IMMOBILIZING = frozenset({"grappled", "paralyzed", "petrified", "restrained", "stunned", "unconscious"})
SIGHTLESS = frozenset({"blinded", "petrified", "unconscious"})
ATTACKS_BADLY = frozenset({"poisoned", "prone", "restrained"})
EASY_TO_HIT = frozenset({"paralyzed", "petrified", "restrained", "stunned", "unconscious"})
LYING = frozenset({"prone", "unconscious"})
CRITICAL_UP_CLOSE = frozenset({"paralyzed", "unconscious"})
FAILS_BODY_SAVES = frozenset({"paralyzed", "petrified", "stunned", "unconscious"})
