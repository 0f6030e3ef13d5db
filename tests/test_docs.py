"""The examples in the README and the manual are run, page by page, in a scratch folder.

A `python` block is executed, a `pycon` block is a doctest, a block with a title is written to that path, and in a
`console` block each `$` line is run and must print what follows it, with `...` for anything.
"""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from builders import BURN, effect, spell

from triggers import Refusal, validate
from triggers.combat.parser import parse
from triggers.content.conditions import AnyCondition
from triggers.content.steps import AnyStep
from triggers.content.triggers import AnyTrigger

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- edit (?P<edited>\S+): (?P<edit>[^\n]*) -->\n)?"
    r'(?:```(?P<kind>\w+)(?: title="(?P<title>[^"]+)")?\n(?P<body>.*?)^```$)'
    r"|^<!-- edit (?P<cut_from>\S+): remove (?P<cut>[^\n]*) -->$",
    re.MULTILINE | re.DOTALL,
)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PROGRESS = re.compile(r"^.* fights \(\d+%\), about .* s left\n", re.MULTILINE)
"""What `simulate` adds on a slow or busy machine."""


def run_console(body, run_triggers):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        prefix = [sys.executable] if program == "python" else [sys.executable, "-m", program]
        streams = {"capture_output": True, "encoding": "utf-8", "stdin": subprocess.DEVNULL}
        done = run_triggers(*arguments) if program == "triggers" else subprocess.run([*prefix, *arguments], **streams)
        shown = done.stdout + PROGRESS.sub("", done.stderr)
        assert "Traceback" not in shown, shown
        assert doctest.OutputChecker().check_output(expected, shown, FLAGS), f"$ {command}\n{shown}"


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.long] * (page.name == "simulate.md")) for page in PAGES],
    ids=lambda page: page.name,
)
def test_examples_and_links(page, tmp_path, monkeypatch, run_triggers):
    text = page.read_text("utf-8")
    for folder in "examples", "spells":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    names = {"__name__": "example"}
    for block in BLOCK.finditer(text):
        if block["cut_from"]:
            Path(block["cut_from"]).write_text(Path(block["cut_from"]).read_text().replace(block["cut"], ""))
        elif block["edit"] == "append steps":
            scenario = json.loads(Path(block["edited"]).read_text())
            scenario["steps"] += json.loads(f"[{block['body']}]")
            Path(block["edited"]).write_text(json.dumps(scenario))
        elif block["title"]:
            Path(block["title"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["title"]).write_text(block["body"], "utf-8")
        elif block["kind"] == "python":
            exec(compile(block["body"], page.name, "exec"), names)
        elif block["kind"] == "pycon":
            example = doctest.DocTestParser().get_doctest(block["body"], names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            names = example.globs
        elif block["kind"] == "console":
            run_console(block["body"], run_triggers)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE) if anchor else ()
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], anchor


WORDS = [
    (family, model)
    for family, union in (("trigger", AnyTrigger), ("condition", AnyCondition), ("step", AnyStep))
    for model in get_args(union)
    if model.word() != "host"
]


@pytest.mark.parametrize(("family", "model"), WORDS, ids=[f"{family}-{model.word()}" for family, model in WORDS])
def test_each_example_in_the_reference_has_the_right_shape(family, model):
    example = json.loads(model.example)
    assert example["type"] == model.word()
    assert model.example in (ROOT / "docs/reference/spells.md").read_text("utf-8")
    used = {"trigger": effect(example, BURN), "condition": effect("immediate", BURN, when=example)}
    codes = {found.code for found in validate(spell(used.get(family) or effect("immediate", example))).diagnostics}
    assert not codes & {"unknown-key", "missing-key", "wrong-type", "invalid-value", "not-canonical"}


def test_the_commands_in_the_manual_parse_and_its_codes_are_complete():
    text = (ROOT / "docs/scenarios.md").read_text("utf-8")
    cells = re.findall(r"^\| (`.*?`) \|", text.partition("A refusal has")[0], re.MULTILINE)
    examples = [example for cell in cells for example in re.findall(r"`(.*?)`", cell)]
    assert len(examples) > 20
    for example in examples:
        try:
            parse(example)
        except Refusal as refusal:
            pytest.fail(f"{example}: {refusal}")
    source = "".join(
        path.read_text("utf-8") for part in ("engine", "combat") for path in (ROOT / "triggers" / part).rglob("*.py")
    )
    assert [code for code in set(re.findall(r'Refusal\(\s*"(\w+)"', source)) if f"`{code}`" not in text] == []
