"""Random documents, made from the published schemas, so that a new word is covered as soon as it is added."""

import copy
import json
import re
from pathlib import Path

from triggers import validate
from triggers.content.shelf import written_out

ROOT = Path(__file__).parents[2]
SCHEMAS = {
    kind: json.loads((ROOT / "schemas" / f"{kind}.schema.json").read_text())
    for kind in ("spell", "feature", "encounter", "combat")
}
BUNDLED = [written_out(json.loads(path.read_text())) for path in sorted((ROOT / "spells").rglob("*.json"))]
# Few enough that the names of counters, options, flags and tags meet each other.
DICE = ("1d6", "2d4+1", "1", "0", "1d4-3", "3d8+1d6")
WORDS = ("alpha", "beta", "opportunity", "1", "3", "5", "A1", "B2", "d20", "ogre")
NUMBERS = (0, 1, 1, 2, 3, 5, 5, 10, 15, 30, 30, 60, -1, -5)
ODD_VALUES = (
    None, True, False, 0, 1, -1, 7, 2.5, 10**12, "", " ", "1", "yes", "fire", "Fire", "1d6", "1D6", "1d0", "A1",
    "a1", "alpha", "alpha\n", "acme:zap", "\u0663", "\x00", "x" * 81, [], [[]], [None], ["fire"],
    [{}], {}, {"type": "immediate"}, {"type": "end_spell"}, {"type": []}, {"plus": "level"}, {"1": 1},
)  # fmt: skip


class Generator:
    """Makes values that a schema accepts. It knows the keywords that ours use, and fails on any other form."""

    def __init__(self, rng, kind):
        self.rng, self.root = rng, SCHEMAS[kind]

    def document(self):
        return self.value(self.root, 0)

    def part(self, name):
        return self.value(self.root["$defs"][name], 2)

    def value(self, schema, depth):
        rng = self.rng
        if "$ref" in schema:
            return self.value(self.root["$defs"][schema["$ref"].rpartition("/")[2]], depth)
        if "allOf" in schema:
            return self.value(rng.choice(schema["allOf"])["then"], depth)
        if "properties" in schema:
            return self._object(
                schema | {"required": [*schema.get("required", ()), *schema.get("else", {}).get("required", ())]}, depth
            )
        if "if" in schema and "then" not in schema:  # a parameter's name, which needs the parameter declared
            return self.value(schema["else"], depth)
        if "if" in schema:
            arm = rng.choice(["then", "else"])
            kind = schema["if"].get("properties", {}).get("kind") if arm == "then" else None
            value = self.value(schema[arm], depth)
            return value | {"kind": kind["const"]} if isinstance(kind, dict) else value
        if "anyOf" in schema:
            return self.value(rng.choice(schema["anyOf"]), depth)
        if "const" in schema or "enum" in schema:
            return rng.choice(schema.get("enum") or [schema["const"]])
        return getattr(self, f"_{schema['type']}")(schema, depth) if schema else rng.choice(NUMBERS)

    def _object(self, schema, depth):
        if "propertyNames" in schema:
            keys = [self.value(schema["propertyNames"], depth) for _ in range(self.rng.randint(0, 2))]
            return {key: self.value(schema["additionalProperties"], depth + 1) for key in keys}
        required = schema.get("required", ())
        made = {
            key: self.value(part, depth + 1)
            for key, part in schema["properties"].items()
            if key != "from" or "effects" not in schema["properties"]  # no schema says which ids are bundled
            if key != "accept"  # it would hide what the tests look for
            if key in required
            or self.rng.random()
            < (0.6 if part.get("else", part).get("type") == "array" or key in ("who", "of") else 0.3)
        }
        # No schema can say that routines must not run each other without end.
        return {key: part for key, part in made.items() if key != "routines" or '"run"' not in json.dumps(part)}

    def _array(self, schema, depth):
        count = self.rng.choice([0, 1, 1, 2, 3] if depth < 5 else [0, 1, 1] if depth < 8 else [0])
        count = min(max(count, schema.get("minItems", 0)), schema.get("maxItems", count + 2))
        return [self.value(schema["items"], depth + 1) for _ in range(count)]

    def _string(self, schema, _depth):
        fitting = [text for text in (*WORDS, *DICE) if re.search(schema.get("pattern", ""), text)]
        return self.rng.choice(fitting if "1d6" in fitting and "alpha" not in fitting else fitting[:3])

    def _integer(self, schema, _depth):
        least, most = schema["minimum"], schema["maximum"]
        if self.rng.random() < 0.04:
            return self.rng.choice([least, most])
        return self.rng.choice([number for number in NUMBERS if least <= number <= most])

    def _boolean(self, _schema, _depth):
        return self.rng.random() < 0.5


def accepted_entry(rng, name):
    """A spell or feature that `validate` accepts: a random one, less the parts that it finds fault with."""
    kind = rng.choice(["spell", "spell", "feature"])
    generator = Generator(rng, kind)
    while True:
        entry = generator.document() | {"id": name, "counters": {"alpha": 2, "beta": 0}}
        entry.pop("$schema", None)
        entry["effects"] = [generator.part("Effect") for _ in range(rng.randint(3, 8))]
        entry["effects"].append({"trigger": {"type": "immediate"}, "do": [generator.part("Step") for _ in range(4)]})
        for effect in entry["effects"]:
            effect["do"] += [generator.part("Step") for _ in range(rng.choice([2, 2, 6]))]
            if rng.random() < 0.5:
                _loosen(rng, effect)
        if kind == "spell" or "cost" in entry:
            entry["duration"] = max(generator.part("Duration"), generator.part("Duration"), key=len)
        if kind == "spell":
            entry["level"] = rng.choice([0, 0, 1, 2, entry["level"]])
        for _ in range(8):
            faults = [found.pointer for found in validate(entry).diagnostics if found.severity == "error"]
            if not faults:
                return entry
            _prune(entry, faults)


def altered_entry(rng, name):
    """A bundled spell or feature with a few values swapped or steps added, as far as `validate` accepts it."""
    entry, generator = rng.choice(BUNDLED) | {"id": name}, Generator(rng, "spell")
    for _ in range(12):
        changed, _ = mutate(rng, entry, [path for path in paths(entry) if path != ("id",)])
        if rng.random() < 0.6:
            changed = copy.deepcopy(entry)
            lists = [at(changed, path) for path in paths(changed) if path[-1] in ("do", "onHit", "onFail", "then")]
            steps = rng.choice(lists or [[]])
            steps.insert(rng.randint(0, len(steps)), generator.part("Step"))
        if all(d.severity == "warning" and d.code != "not-canonical" for d in validate(changed).diagnostics):
            entry = changed
    return entry


def _loosen(rng, effect):
    """Have an effect fire on nearly every act of its kind, as few random filters would."""
    trigger = effect["trigger"]
    effect.pop("when", None)
    effect["trigger"] = {key: trigger[key] for key in ("type", "timing", "role", "sustainCost") if key in trigger}
    if "of" in trigger:
        effect["trigger"] |= {"of": {}, "frequency": rng.choice(["every_time", "first_per_turn"])}


def _prune(entry, pointers):
    """Drop, for each fault, the nearest list item or top-level key that holds it."""
    doomed = set()
    for pointer in pointers:
        path = path_of(pointer)
        items = [
            end for end in range(2, len(path) + 1) if isinstance(path[end - 1], int) and path[end - 2] != "between"
        ]
        doomed.add(path[: max(items, default=1)])
    for path in sorted(doomed, reverse=True):
        holder = at(entry, path[:-1])
        holder.pop(path[-1]) if isinstance(holder, list) else holder.pop(path[-1], None)


def path_of(pointer):
    return tuple(int(part) if part.isdigit() else part for part in pointer.split("/")[1:])


def at(document, path):
    for part in path:
        document = document[part]
    return document


def paths(node, path=()):
    """The path of each value below a node."""
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from paths(child, (*path, key))


def mutate(rng, document, among=None):
    """A copy with one value replaced, removed, renamed or repeated, and that value's path."""
    document = copy.deepcopy(document)
    every = among or list(paths(document))
    if not every:
        return {"stray": 1}, ("stray",)
    path = rng.choice(every)
    holder, key = at(document, path[:-1]), path[-1]
    old, roll = holder[key], rng.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.25 and isinstance(holder, list):
        holder.append(copy.deepcopy(old))
    elif roll < 0.25:
        holder[rng.choice([key[:-1], key.upper(), f"{key}s", "<path>", "[key]"])] = holder.pop(key)
    elif roll < 0.45 and isinstance(old, str):
        holder[key] = rng.choice([old[1:], old.upper(), f"{old}\n", f" {old}", old * 2])
    elif roll < 0.45 and type(old) is int:
        holder[key] = rng.choice([old + 1, old - 1, -old, str(old), old * 1000])
    elif roll < 0.65:
        other = rng.choice(every)
        alike = [found for found in every if found[-1] == key]
        holder[key] = copy.deepcopy(at(document, rng.choice([other, rng.choice(alike)])))
    else:
        holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    return document, path
