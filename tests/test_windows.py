"""What Windows does otherwise, acted out on any system."""

import errno
import io
import json
import ntpath
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from builders import effect, spell

from triggers import authoring
from triggers.cli import main

CREATURES = [
    {"id": "elara", "name": "Łucja", "team": "the party", "at": "A1", "hp": 9, "ac": 10},
    {"id": "orc", "team": "foes", "at": "H1", "hp": 9, "ac": 10},
]


class Windows:
    """`sys`, but for its platform."""

    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture(autouse=True)
def windows(monkeypatch, tmp_path):
    for module in "cli", "cli.output", "content.files":
        monkeypatch.setattr(f"triggers.{module}.sys", Windows())
    monkeypatch.setattr("triggers.content.files.time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setattr("triggers.cli.show_notices", lambda: None)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.chdir(tmp_path)
    Path("fight.json").write_text(json.dumps({"creatures": CREATURES}))


def run(*arguments, typed="", sink=io.BytesIO):
    """The status and both outputs of a command whose streams are pipes, in the code page of Western Europe."""
    pipes = {"stdin": io.BytesIO(typed.encode()), "stdout": sink(), "stderr": io.BytesIO()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["triggers", *arguments])
        for name, pipe in pipes.items():
            patch.setattr(sys, name, io.TextIOWrapper(pipe, "cp1252", write_through=True))
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, pipes["stdout"].getvalue().decode(), pipes["stderr"].getvalue().decode()


@pytest.mark.parametrize(("folder", "quoted"), [("my pack", '"my pack"'), ("D&D", '"D&D"'), (r"a\b", r"a\b")])
def test_a_hint_is_quoted_for_cmd_and_powershell(folder, quoted):
    assert f"triggers test {quoted} --coverage" in run("init", folder)[1]


def test_pipes_carry_utf_8_and_a_save_says_how_to_resume():
    _, output, _ = run("play", "fight.json", "--as", "the party", typed="\ufeffsave Łucja's.json\n")
    assert Path("Łucja's.json").is_file()
    assert 'Resume with: triggers play "Łucja\'s.json" --as "the party"' in output


@pytest.mark.parametrize(
    "command", ["demo", "list", "schema", "show shield", "validate fight.json", "play fight.json", "try shield"]
)
def test_a_closed_pipe_ends_a_command_quietly(command):
    class Closed(io.BytesIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    assert run(*command.split(), sink=Closed) == (1, "", "")


def test_a_scenario_names_content_on_another_drive_in_full(monkeypatch):
    Path("spark.json").write_text(json.dumps(spell(effect("immediate", {"type": "heal", "dice": "2"}))))
    drives = SimpleNamespace(relpath=lambda *_: ntpath.relpath(r"D:\spark.json", r"C:\out"), lexists=os.path.lexists)
    monkeypatch.setattr("triggers.cli.commands.trial.os", SimpleNamespace(path=drives))
    assert run("try", "spark.json", "--write", "out")[0] == 0
    assert json.loads(min(Path("out").iterdir()).read_text())["content"] == [Path("spark.json").resolve().as_posix()]


def held_open(monkeypatch, tries):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * tries, Path.replace

    def refuse(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refuse)


def test_a_write_waits_for_a_reader_to_let_go(monkeypatch):
    held_open(monkeypatch, 3)
    authoring.write_atomically(Path("fight.json"), "new")
    assert Path("fight.json").read_text() == "new"


def test_a_read_only_file_stays_whole_and_leaves_no_draft(monkeypatch):
    def unlink(path):
        if not path.stat().st_mode & 0o200:
            raise PermissionError(errno.EACCES, "Access is denied", str(path))
        os.unlink(path)  # noqa: PTH108

    file = Path("fight.json")
    before = file.read_text()
    file.chmod(0o444)
    held_open(monkeypatch, 100)
    monkeypatch.setattr(Path, "unlink", unlink)
    with pytest.raises(PermissionError, match=r"fight\.json"):
        authoring.write_atomically(file, "new")
    assert (list(Path().iterdir()), file.read_text()) == ([file], before)


def test_a_save_is_not_lost_in_a_device():
    _, output, _ = run("play", "fight.json", typed="save Nul.json\n")
    assert "Cannot write Nul.json: Windows keeps that name for a device." in output
    assert "Saved" not in output
