"""The design's rules that import-linter cannot hold."""

import ast
import json
import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import triggers.engine
from triggers import events, load
from triggers.content.amounts import TERMS
from triggers.content.conditions.base import CONDITIONS
from triggers.content.steps.base import STEPS
from triggers.content.triggers.base import TRIGGERS, BaseTrigger
from triggers.engine.acts.running import BEHAVIORS
from triggers.engine.effects import conditions, numbers

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "triggers"
WORDS = [(family, word) for family in (TRIGGERS, CONDITIONS, STEPS, TERMS) for word in family]
TABLES = {"condition": conditions.TESTS, "step": BEHAVIORS, "term": numbers.TERMS}


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("triggers", cache_dir=None)
    assert len(graph.modules) > 200
    # The package itself names its exports for type checkers, and loads them on use.
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules - {"triggers"}}
    assert list(TopologicalSorter(imports).static_order()), "it raises CycleError, which names the circle"


def test_the_engine_has_few_loose_modules():
    assert len(list((PACKAGE / "engine").glob("*.py"))) <= 12


def private_names(folder, contexts):
    trees = [ast.parse(path.read_text("utf-8")) for path in (PACKAGE / folder).rglob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    names = {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, contexts)}
    if ast.Store in contexts:
        names |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
        names |= {n.target.id for n in nodes if isinstance(n, ast.AnnAssign) and isinstance(n.target, ast.Name)}
    return {name for name in names if name[0] == "_" and not name.endswith("__")}


def test_the_built_in_host_touches_only_its_own_private_names():
    assert private_names("combat", (ast.Load,)) - private_names("combat", (ast.Store,)) <= {"_replace"}
    assert not private_names("combat", (ast.Load,)) & {"_runtime", "_timeline", "_writes"}


def test_all_that_the_engine_offers_the_built_in_host_is_public():
    assert set(triggers.engine.__all__) - set(triggers.__all__) == {"Pool", "Signals"}, "handed back, and documented"


def test_no_python_names_a_bundled_entry():
    # Some ids are also plain words of the vocabulary, or commands.
    plain = {word.word() for _, word in WORDS} | set(triggers.commands.VERBS) | {"harm", "fly", "resistance", "help"}
    plain |= {"command"}  # the name of every rule's parameter
    source = "\n".join(path.read_text("utf-8") for path in (PACKAGE / "engine").rglob("*.py"))
    source += "\n".join(path.read_text("utf-8") for path in (PACKAGE / "combat").rglob("*.py"))
    assert [name for name in set(load()) - plain if f'"{name}"' in source] == []


@pytest.fixture(scope="module")
def written():
    """The text of all that the scenarios run."""
    paths = [*(ROOT / "spells").rglob("*.json"), *(ROOT / "tests/scenarios").rglob("*.json")]
    return set(re.findall(r'"type":\s*"(\w+)"', "".join(path.read_text("utf-8") for path in paths)))


@pytest.mark.parametrize(("family", "word"), WORDS, ids=[f"{family.name}-{word.word()}" for family, word in WORDS])
def test_a_word_lacks_no_part(family, word, written):
    assert word.__doc__, "it needs a docstring, for the reference"
    word.model_rebuild()
    assert all(field.description for name, field in word.model_fields.items() if name != "type")
    example = word.model_validate(json.loads(word.example))
    assert example.phrase(
        dict.fromkeys(("owner", "target", "actor", "recipient", "selected", "zone", "source", "cancelled"), "it")
    )
    assert word.word() in written, "it needs a scenario"
    if family is not TRIGGERS:
        assert word in TABLES[family.name], "it needs a behaviour"
        return
    assert word.is_chosen or word.occasion is not BaseTrigger.occasion, "it needs the opening of its question"
    if word.has_signal:
        acts = "".join(path.read_text("utf-8") for path in (PACKAGE / "engine/acts").glob("*.py"))
        assert f'"{word.word()}"' in acts, "an act must publish it"


@pytest.mark.parametrize("kind", events.TYPES.values(), ids=events.TYPES)
def test_an_event_has_its_own_sentence(kind):
    assert "sentence" in vars(kind)


def test_the_change_that_the_design_page_shows_adds_three_working_words(tmp_path):
    for folder in "triggers", "spells":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs/design.md").read_text("utf-8")
    patches = re.findall(r"^```diff\n--- (\S+)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    assert len(patches) == 6, "two files for each of a trigger, a condition and a step"
    for name, patch in patches:
        text = (tmp_path / name).read_text("utf-8")
        for hunk in patch.split("@@\n"):
            old, new = ("".join(line[1:] + "\n" for line in hunk.splitlines() if line[0] != mark) for mark in "+-")
            assert old in text, old
            text = text.replace(old, new) if old else f"{text}\n\n{new}"
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "drain.json").write_text(re.search(r'```json title="drain.json"\n(.*?)```', page, re.DOTALL)[1])
    done = subprocess.run([sys.executable, "-m", "triggers", "test", "drain.json"], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == b"1 passed, 0 failed".split(), done
