"""What one paragraph does, as its clauses build it up. Each key of a phrase is a method here."""

import pickle
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from triggers.importing.common import Json, all_of
from triggers.importing.monsters.phrases import filled


class Misfit(Exception):
    """A phrase has the right words, and no meaning at this point of the paragraph."""


def require(holds: object) -> None:
    """Raise `Misfit` unless something holds."""
    if not holds:
        raise Misfit


def merge(into: Json, more: Json) -> None:
    """Add keys to an object, joining the objects and lists that both have."""
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(into.get(key), dict):
            merge(into[key], value)
        elif isinstance(value, list) and isinstance(into.get(key), list):
            into[key] += [item for item in value if item not in into[key]]
        else:
            into[key] = value


@dataclass
class Lasting:
    """What stays on the target: the steps that give it, the effects that then listen, and its end."""

    place: list[Json]
    index: int
    gives: list[Json] = field(default_factory=list)
    listens: list[Json] = field(default_factory=list)
    until: Json | None = None
    duration: Json | None = None
    has_way_out: bool = False
    worsens: list[Json] | None = None
    """What a second failed save gives in place of `gives`."""
    repeats: bool = False
    tags: list[str] = field(default_factory=list)


class Act:
    """A paragraph so far. A method checks all that it needs before it changes anything."""

    def __init__(self, kind: str, values: Json) -> None:
        self.kind = kind
        self.values = values
        """The last value of each name that a phrase has kept."""
        self.begun = False
        self.broken = False
        self.counts_uses = False
        self.is_settled = False
        """It needs nothing, as what it says is already in the figures."""
        self.weapon: Json | None = None
        self.variant: Json | None = None
        self.is_thrown = False
        self.spells: list[str] = []
        self.manner: Json = {}
        """How it casts those, in the keys of an innate spell."""
        self.mild: Act | None = None
        """The paragraph as it is for a save that fails by less than 5, if that differs."""
        self.partner: str | None = None
        self.counters: Json = {}
        self.assumes: list[str] = []
        self.feature: Json = {}
        self.later: list[Json] = []
        self.routines: Json = {}
        self.only: list[Json] = []
        self.passive: Json | None = None
        self.steps: list[Json] = []
        self.save: Json | None = None
        self.lasting: Lasting | None = None
        self.effects: list[Json] = []
        """What is always on, beside the weapon or the feature."""
        self.features: list[Any] = []
        self.block: Json = {}
        self.weapon_tags: list[str] = []
        self.omits: list[str] = []
        self.outside: list[str] = []
        self._branch = self._here = self._around = self.steps
        self._hold: Json | None = None
        self._is_joined = self._is_owed = self._is_limited = False

    def copy(self) -> "Act":
        """The paragraph as it now stands, to go back to."""
        return pickle.loads(pickle.dumps(self))  # type: ignore[no-any-return]

    def apply(self, phrase: Json, values: Json) -> None:
        """Carry out a phrase whose values are filled in."""
        for key, value in phrase.items():
            if key not in ("says", "as", "needs", "alone", "skips"):
                getattr(self, f"_on_{key}")(value)
        self.values |= {name: value for name, value in values.items() if value is not None}
        self.begun |= len(phrase.keys() - {"says", "needs", "as"}) > 0

    def allows(self, phrase: Json) -> bool:
        """Whether the paragraph has all that a phrase `needs`, and none of what has a "!" there."""
        return all(self._has(need.lstrip("!")) != need.startswith("!") for need in phrase.get("needs", ()))

    @property
    def is_complete(self) -> bool:
        """Whether a sentence may end here: no "if" or "or" still waits for what follows it."""
        has_joined = self.lasting and (self.lasting.place is self._here or self._is_joined)
        is_open = self._here is not self._branch and not self._here and not has_joined
        is_bare_save = self.save and self._here is self.save["onFail"] and not self._is_owed
        return not is_open or bool(is_bare_save)

    def end_sentence(self) -> None:
        """An "if" or a "while" holds to the end of its sentence."""
        self._here, self._is_joined, self._is_owed = self._branch, False, False

    def break_off(self, source: str) -> None:
        """Hand the referee what could not be read."""
        self.broken = True
        is_shared = self.weapon is None and self.passive is None
        (self.steps if is_shared else self._branch).append({"type": "manual", "text": source[:2000]})
        self.end_sentence()

    def _has(self, need: str) -> bool:
        is_aimed = self.weapon is not None or self.passive or self.feature.keys() & {"range", "area"}
        return bool(
            {
                "aim": is_aimed,
                "weapon": self.weapon is not None,
                "bare": self.weapon is not None and not self.steps and "damage" not in self.weapon,
                "passive": self.passive,
                "save": self.save,
                "hold": self._hold,
                "lasting": self.lasting and (self.lasting.gives or self.lasting.listens),
                "harmed": (self.weapon and "damage" in self.weapon) or any(s["type"] == "damage" for s in self._here),
                "spell": self.spells,
                "immune": self.block.keys() & {"immunities", "conditionImmunities"} and "resistances" not in self.block,
                "opener": "opener" in self.values,
                "at_will": self.values["at_will"],
                "mild": self.mild,
                "uses": self.values["uses"],
            }[need]
        )

    def _on_weapon(self, keys: Json) -> None:
        self.weapon = self.weapon or {}
        merge(self.weapon, keys)

    def _on_variant(self, keys: Json) -> None:
        require(self.weapon and "damage" in self.weapon and not self.variant)
        self.variant = keys

    def _on_thrown(self, keys: Json) -> None:
        require(self.weapon and {"range", "damage"} <= self.weapon.keys() and not self.variant)
        self.variant, self.is_thrown = keys, True

    def _on_strikes(self, weapon_id: str) -> None:
        """An attack with one of its weapons, at a creature that is named as it is used."""
        require(not self.save and weapon_id in self.values["own_weapons"])
        weapon = self.values["own_weapons"][weapon_id]
        self.feature |= {"range": {"type": "ranged", "distance": weapon.get("range") or max(weapon["reach"], 5)}}
        self.feature["targets"] = {"others": True}
        moves = [step for step in self.steps if step["type"] in ("walk", "teleport")]
        using = "melee_weapon" if "reach" in weapon else "ranged_weapon"
        for step in moves:
            self.feature["range"]["distance"] += step.get("feet") or self.values["own_speed"] * step["percent"] // 100
            step |= {"near": "target"} if step["type"] == "walk" else {}
        self._here.append({"type": "attack", "weapon": weapon["id"], "using": using})

    def _on_copies(self, feature: Json) -> None:
        """One of its actions, at another cost."""
        require(not self.steps and not feature.keys() & {"recharge", "uses", "spends"})
        kept = {key: value for key, value in deepcopy(feature).items() if key not in ("id", "name", "cost")}
        first, *self.later = kept.pop("effects")
        self.feature |= kept
        self.steps += first["do"]

    def _on_casts(self, spells: list[str]) -> None:
        self.spells += [one for one in spells if one not in self.spells]
        if self.kind == "legendary":
            require(len(spells) == 1 and not self.steps)
            self.steps.append({"type": "cast", "spell": spells[0]})

    def _on_manner(self, keys: Json) -> None:
        self.manner |= keys

    def _on_badly(self, highest: int | None) -> None:
        """What follows is only for a save that fails by 5 or more. What has been read so far is kept for the others."""
        require(self.save and not self.mild and "halfOnSuccess" not in self.save)
        assert self.save
        require(highest in (True, self.save["dc"] - 5) and not (self.lasting and self.lasting.worsens is not None))
        self.mild = self.copy()
        self._here = self._branch = self.save["onFail"]
        self._is_joined = True

    def _on_prolongs(self, duration: Json) -> None:
        require(self.mild and self.lasting)
        assert self.lasting
        self.lasting.until, self.lasting.duration = None, duration

    def _on_tags(self, tags: list[str]) -> None:
        self._open().tags += tags

    def _on_provided(self, test: Json) -> None:
        """A proviso on the effects that have been read."""
        require(self.effects)
        for effect in self.effects:
            effect["when"] = all_of([*([effect["when"]] if "when" in effect else []), test])

    def _on_counters(self, counters: Json) -> None:
        self.counters |= counters

    def _on_pairs(self, weapon_id: str) -> None:
        """One attack comes with it, before or after."""
        require(self.kind == "action")
        self.partner = weapon_id

    def _on_most(self, count: int) -> None:
        """How many it can hold at once."""
        require(self._hold and self._hold["type"] == "start" and not self._is_limited)
        assert self._hold
        step, self._hold, self._is_limited = self._hold, dict(self._hold), True
        step.clear()
        step |= {"type": "if", "when": filled("$has_room", {"count": count}), "then": [self._hold]}

    def _on_rests(self, _: bool) -> None:
        require(self.kind == "legendary")
        self.feature["when"] = filled("$rested", {})
        self.steps.append(filled("$rest", {}))

    def _on_hardens(self, against: str) -> None:
        """A success is proof against `one` creature's, or against that of `all` who have it."""
        assert self.save
        mark = {"flag": "hardened", "own": True} if against == "one" else {"flag": f"proof_{self.values['label']}"}
        self.only.append({"type": "not", "of": {"type": "has_flag", **mark}})
        self.save["onSuccess"].append({"type": "flag", "flag": mark["flag"], "until": "removed"})

    def _on_worst(self, steps: list[Json]) -> None:
        assert self.save
        self.save["onBadFail"] = steps

    def _on_averts(self, _: bool) -> None:
        """The target may look away, in place of all that would befall it."""
        self.steps[:] = [filled("$averting", {"steps": list(self.steps)})]

    def _on_poisons(self, step: Json) -> None:
        """What follows if the damage of the save, and not that of the hit, drops the target."""
        require(self._around and self._around[-1] is self.save)
        self._around[-1:] = [
            {"type": "if", "when": {"type": "not", "of": {"type": "is_down"}}, "then": [self.save, step]}
        ]

    def _on_feature(self, keys: Json) -> None:
        merge(self.feature, keys)

    def _on_only(self, test: Json) -> None:
        self.only.append(test)

    def _on_passive(self, effect: Json) -> None:
        self.passive = effect

    def _on_effects(self, effects: list[Json]) -> None:
        self.effects += effects

    def _on_has(self, feature: Json) -> None:
        self.features.append(feature)

    def _on_block(self, keys: Json) -> None:
        merge(self.block, keys)

    def _on_weapon_tags(self, tags: list[str]) -> None:
        self.weapon_tags += tags

    def _on_omits(self, reason: str) -> None:
        self.omits.append(reason)

    def _on_omits_if_large(self, reason: str) -> None:
        is_large = self.values["own_size"] in ("large", "huge", "gargantuan")
        (self.omits if is_large else self.outside).append(reason)

    def _on_counts(self, _: bool) -> None:
        self.counts_uses = True

    def _on_settled(self, _: bool) -> None:
        self.is_settled = True

    def _on_assumes(self, what: str) -> None:
        self.assumes.append(what)

    def _on_outside(self, reason: str) -> None:
        self.outside.append(reason)

    def _on_if(self, test: Json) -> None:
        then: list[Json] = []
        self._here.append({"type": "if", "when": test, "then": then})
        self._here = then

    def _on_goes_on(self, _: bool) -> None:
        self._branch = self._here

    def _on_else(self, _: bool) -> None:
        require(self._here and self._here[-1]["type"] == "if")
        self._here = self._here[-1].setdefault("else", [])

    def _on_save(self, keys: Json) -> None:
        require(not self.save)
        self.save = {"type": "save", **keys, "onFail": [], "onSuccess": []}
        self._around = self._here
        self._here.append(self.save)
        self._here = self.save["onFail"]

    def _on_owes(self, _: bool) -> None:
        self._is_owed = True

    def _on_half(self, _: bool) -> None:
        require(self.save and not self.mild and any(step["type"] == "damage" for step in self.save["onFail"]))
        assert self.save
        self.save["halfOnSuccess"] = True

    def _on_branch(self, name: str) -> None:
        require(self.save)
        assert self.save
        self._here = self._branch = self.save.get(name, self._around)

    def _on_damage(self, part: Json) -> None:
        """The first is a weapon's own. More that follows at once lands with it."""
        last = self._here[-1] if self._here else {}
        if self.weapon is not None and self._here is self.steps and not self.steps and not self.lasting:
            dealt = {"damage": part["dice"], "damageType": part["damageType"]}
            merge(
                self.weapon,
                {"extraDamage": [*self.weapon.pop("extraDamage", []), dealt]} if "damage" in self.weapon else dealt,
            )
        elif last.get("type") == "damage":
            last.setdefault("and", []).append(part)
        else:
            self._here.append({"type": "damage", **part})

    def _on_instead(self, other: Json) -> None:
        """Other dice where a test holds."""
        require(self.weapon and self.weapon.get("damageType") == other["damageType"])
        self.effects.append(filled("$other_dice", self.values | other))

    def _on_do(self, steps: list[Json]) -> None:
        self._here += steps

    def _on_holds(self, step: Json) -> None:
        self._hold = step
        step["with"]["reach"] = max(self.values.get("reach") or self.values.get("feet", 5), 5)
        self._here.append(step)

    def _on_hold(self, keys: Json) -> None:
        assert self._hold
        self._hold["with"] |= keys

    def _on_while(self, _: bool) -> None:
        self._is_joined = True

    def _on_conditions(self, names: list[str]) -> None:
        self._on_gives([{"type": "condition", "condition": name} for name in names])

    def _on_gives(self, steps: list[Json]) -> None:
        lasting = self._open()
        if lasting.worsens is not None:
            lasting.worsens += steps
        elif self._is_joined and lasting.gives and lasting.gives[0]["type"] == "condition":
            test = {"type": "has_condition", "condition": lasting.gives[0]["condition"]}
            lasting.gives.append({"type": "if", "when": test, "then": steps})
        else:
            lasting.gives += steps

    def _on_listens(self, effects: list[Json]) -> None:
        self._open().listens += effects

    def _on_ends(self, effects: list[Json]) -> None:
        require(self.lasting)
        assert self.lasting
        self.lasting.listens += effects
        self.lasting.has_way_out = True

    def _on_repeats(self, _: bool) -> None:
        assert self.lasting
        self.lasting.repeats = self.lasting.has_way_out = True
        if self.mild and self.mild.lasting:
            self.mild.lasting.repeats = self.mild.lasting.has_way_out = True

    def _on_worsens(self, _: bool) -> None:
        require(self.lasting and self.lasting.worsens is None and self.save)
        assert self.lasting
        self.lasting.worsens, self.lasting.until, self.lasting.has_way_out = [], None, True
        self.lasting.repeats = False
        self._here = self._branch = self.lasting.place

    def _on_until(self, edge: Json) -> None:
        require(not (self.lasting and (self.lasting.until or self.lasting.duration)))
        self.lasting = self.lasting or self._open()
        self.lasting.until = edge

    def _on_lasts(self, duration: Json) -> None:
        require(self.lasting and not self.lasting.until and self.lasting.duration in (None, duration))
        assert self.lasting
        self.lasting.duration = duration

    def _open(self) -> Lasting:
        """The one thing that lasts. Once its end is said, more joins it only by a "while"."""
        if not self.lasting:
            self.lasting = Lasting(self._here, len(self._here))
        is_closed = (self.lasting.gives or self.lasting.listens) and (self.lasting.until or self.lasting.duration)
        require(self._is_joined or (self.lasting.place is self._here and not is_closed))
        return self.lasting
