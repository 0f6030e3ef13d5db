"""The published schemas and the strict models give one verdict on shape, and one mistake gives one diagnostic."""

import json
import random
import re

import pytest
from jsonschema import Draft202012Validator
from pydantic import ValidationError
from random_content import BUNDLED, SCHEMAS, Generator, at, mutate, paths
from random_player import random_encounter

from triggers import validate
from triggers.content.kinds import MODELS

VALIDATORS = {kind: Draft202012Validator(schema) for kind, schema in SCHEMAS.items()}
SHAPE_CODES = {
    "not-canonical",
    "unknown-key",
    "missing-key",
    "wrong-type",
    "invalid-value",
    "over-limit",
    "newer-format",
}
FREE_TEXT = {
    "name",
    "team",
    "text",
    "description",
    "credit",
    "edition",
    "omitted",
    "outOfScope",
    "$schema",
    "rules",
    "data",
}


def model_accepts(kind, document):
    try:
        MODELS[kind].model_validate(document)
    except ValidationError:
        return False
    return True


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", SCHEMAS)
def test_schema_and_model_agree(kind, seed):
    rng, verdicts = random.Random(seed), set()
    for _ in range(12):
        document = Generator(rng, kind).document() | {"kind": SCHEMAS[kind]["properties"]["kind"]["default"]}
        assert VALIDATORS[kind].is_valid(document), document
        assert model_accepts(kind, document), document
        for _ in range(8):
            mutant, path = mutate(rng, document)
            verdicts.add(verdict := VALIDATORS[kind].is_valid(mutant))
            # That a creature needs `hp` and `ac` unless it has `from` is checked after its shape.
            assert model_accepts(kind, mutant) == verdict or path[-1] in ("hp", "ac", "from"), (path, mutant)
            if path[-1] != "from" and mutant.get("kind") == document["kind"]:
                # That an option's id is a damage type is checked after the shape, too.
                codes = {one.code for one in validate(mutant).diagnostics if "is no damage type" not in one.message}
                # An encounter's deeper checks, such as hp against maxHp, share a code with those of shape.
                assert bool(codes & SHAPE_CODES) != verdict or (verdict and kind == "encounter"), (path, mutant)
    assert verdicts == {True, False}


def test_the_one_known_difference_is_a_whole_number_with_a_point():
    spell = next(entry for entry in BUNDLED if "level" in entry) | {"level": 3.0}
    assert VALIDATORS["spell"].is_valid(spell)
    assert [found.code for found in validate(spell).diagnostics] == ["not-canonical"]


def place(text, needle):
    """The line and column of the only occurrence of some text."""
    (match,) = re.finditer(re.escape(needle), text)
    return text.count("\n", 0, match.start()) + 1, match.start() - text.rfind("\n", 0, match.start())


@pytest.mark.parametrize("seed", range(4))
def test_one_mistake_gives_one_diagnostic_at_its_place(seed, tmp_path):
    rng, file = random.Random(seed), tmp_path / "file.json"
    for _ in range(100):
        encounter = random_encounter(rng)
        clean = rng.choice([encounter, encounter["rules"], *rng.sample(BUNDLED, 5)])
        document = json.loads(json.dumps(clean))
        path = rng.choice(list(paths(document)))
        holder, key = at(document, path[:-1]), path[-1]
        if (
            isinstance(holder, dict)
            and path[-2:-1] not in [("counters",), ("innate",), ("with",), ("routines",), ("pools",), ("parameters",)]
            and rng.random() < 0.4
        ):
            needle = f'"{key}q"'
            holder[f"{key}q"] = holder.pop(key)
        else:
            # No key takes a fraction, and only free text takes these words.
            holder[key] = 7.25 if FREE_TEXT.intersection(path[-2:]) else rng.choice([7.25, "Not one!"])
            needle = json.dumps(holder[key])
        text = json.dumps(document, indent=rng.choice([None, 1, 4, "\t"]))
        file.write_text(text, newline=rng.choice(["\n", "\r\n"]))
        found = [d for d in validate(file).diagnostics if d.severity == "error"]
        if path[-2:-1] == ("parameters",):
            assert found, path  # a parameter's value is checked, and reported, wherever it is used
            continue
        assert [(d.line, d.column) for d in found] == [place(text, needle)], (path, needle, list(map(str, found)))
