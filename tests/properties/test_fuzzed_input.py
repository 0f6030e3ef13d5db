"""Whatever is read gives a value or the documented error: never another exception, and never a hang."""

import contextlib
import json
import random
import re
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invariants import Table, no_hang, play_at_random
from random_content import BUNDLED, ROOT, mutate, paths
from random_player import UNDO, Player, random_encounter

import triggers
from triggers import Combat, ContentError, Narrator, Refusal, TriggerLoopError, commands
from triggers.combat.parser import parse
from triggers.content.dice import parse_dice

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
FILES = [*sorted((ROOT / "spells").rglob("*.json")), ROOT / "triggers" / "encounters" / "demo.json"]
SPLINTERS = (
    b"", b"{", b"}", b"[", b"]", b",", b":", b'"', b"\\", b"//", b"/*", b"*/", b"\n", b"\r", b"\x00", b"\xff", b"\x1a",
    b"\xef\xbb\xbf", b"\xe2\x80\xa8", b"\xc2\x85", b"\\ud800", b"\\u0000", b"NaN", b"-Infinity", b"1e999", b"9" * 5000,
    b"[" * 3000, b"null", b'"id":"x",', b"\xed\xa0\x80",
)  # fmt: skip
WORDS = (
    *commands.VERBS, "by:", "to:", "and:", "at:", "with:", "spell:", "slot:", "feet:", "amount:", "type:", "add:",
    "remove:", "question:", "reaction:", "c0", "c1", "A1", "B2", "A0", "ZZZ9999", "north", "off-hand", "opportunity",
    "yes", "no", "1", "0", "999999999", "-1", "fire", "prone", '""', '"', '"\\ud800"', '"a b"', ":", ",", "{}", "a:b",
    "\N{SUPERSCRIPT TWO}", "\N{LATIN SMALL LETTER SHARP S}", "\N{KELVIN SIGN}1", "\x1b[2J", "\n",
)  # fmt: skip


def seeds(count):
    return [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, count))]


def splinter(rng, raw):
    """Bytes with a few pieces cut out, put in or repeated."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(raw) + 1)
        if rng.random() < 0.5:
            start = raw.find(rng.choice([b": ", b'"', b","]), start) + 1
        end = start + rng.choice([0, 0, 1, 5, len(raw) if rng.random() < 0.2 else 2])
        raw = raw[:start] + rng.choice([*SPLINTERS, raw[start : start + 40]]) + raw[end:]
    return raw


def played(rng, inputs):
    table = Table(random_encounter(rng), 2)
    play_at_random(table, rng, inputs, thorough=0)
    return table.combat


@seeded
@given(st.text(max_size=30) | st.lists(st.sampled_from([*"0126dD+- \n\u0663", "1d6", "1000"]), max_size=8).map("".join))
def test_dice_are_read_or_refused(text):
    try:
        dice = parse_dice(text)
    except ValueError as error:
        assert "dice such as" in str(error)
    else:
        assert all(1 <= count <= 999 and 1 <= sides <= 1000 for count, sides in dice.groups)
        assert len(dice.groups) == text.lower().count("d")


@pytest.mark.parametrize("piece", ["1", " ", "1d6+", "d", "a", "a-", '"', '"\\', "to: ", "to: a-", "A1 ", "{", "["])
def test_long_runs_do_not_hang_a_parser(piece):
    with no_hang(10):
        with pytest.raises(ValueError, match="dice such as"):
            parse_dice(piece * 100_000)
        for verb in "", "cast ", "join ":
            with pytest.raises(Refusal):
                parse(verb + piece * (19_000 // len(piece)))


@seeded
@given(st.text(max_size=40))
def test_any_text_is_a_command_or_a_syntax_error(text):
    check_command_text(text)


def check_command_text(text):
    try:
        command = parse(text)
    except Refusal as refusal:
        assert refusal.code == "syntax"
        assert 1 <= refusal.column <= len(text) + 2, text
    else:
        assert parse(str(command)) == command, text


@pytest.mark.parametrize("seed", seeds(4))
def test_garbled_commands_are_carried_out_or_refused(seed):
    rng = random.Random(seed)
    combat = played(rng, 20)
    player = Player(rng, combat)
    with no_hang():
        for _ in range(400):
            words = str(player.next()).split(" ")
            for _ in range(rng.randint(0, 2)):
                index = rng.randrange(len(words) + 1)
                words[index : index + rng.randint(0, 1)] = [rng.choice(WORDS)]
            text = rng.choice([" ", " ", " ", "\t", ""]).join(words)
            check_command_text(text)
            result = combat.do(text)
            assert result or (result.refusal.message and not result.events), text
            if result and result.events and isinstance(result.events[-1], triggers.events.FightEnded):
                combat.undo()


def check_loading(source):
    """Loading fails only with `ContentError`, and only where `validate` finds an error."""
    with no_hang():
        report = triggers.validate(source)
        assert not any(CONTROLS.search(str(found)) for found in report.diagnostics)
        loaded = []
        for loader in triggers.load, triggers.load_settings, Combat:
            with contextlib.suppress(ContentError):
                loaded.append(loader(source))
    if loaded and isinstance(loaded[-1], Combat):
        play_on(random.Random(0), loaded[-1].to_json())
    assert loaded or not report.ok
    assert report.ok or not loaded or {found.code for found in report.diagnostics} & {"bad-step", "unknown-reference"}
    return report


@pytest.mark.parametrize("seed", seeds(4))
def test_damaged_bytes_load_or_are_diagnosed(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "file.json"
    for _ in range(80):
        raw = rng.choice(FILES).read_text().encode(rng.choice(["utf-8"] * 5 + ["utf-8-sig", "utf-16", "utf-32-be"]))
        path.write_bytes(splinter(rng, raw) if rng.random() < 0.9 else rng.randbytes(rng.randint(0, 9)))
        for found in check_loading(path).diagnostics:
            assert found.line >= 1
            assert 1 <= found.column <= len(found.source) + 1


@pytest.mark.parametrize("seed", seeds(4))
def test_damaged_json_loads_or_is_diagnosed(seed):
    rng = random.Random(seed)
    for _ in range(60):
        document = random_encounter(rng) if rng.random() < 0.3 else rng.choice(BUNDLED)
        for _ in range(rng.randint(1, 3)):
            document, _ = mutate(rng, document)
        check_loading(document)


@pytest.mark.parametrize("seed", seeds(3))
def test_a_damaged_log_is_told_or_refused(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "log.jsonl"
    told = triggers.to_json(played(rng, 60).events)
    for _ in range(100):
        some = told[(start := rng.randrange(len(told))) : start + 4]
        damage_bytes = rng.random() < 0.3
        raw = "".join(json.dumps(event) + "\n" for event in (some if damage_bytes else mutate(rng, some)[0])).encode()
        path.write_bytes(splinter(rng, raw) if damage_bytes else raw)
        try:
            with no_hang():
                read = triggers.read_log(path)
        except ContentError as error:
            assert re.match(rf"{re.escape(str(path))}:\d+:\d+: error", str(error))
        else:
            assert all(line.text for line in Narrator().tell(read, explain=True))


@pytest.mark.parametrize("seed", seeds(6))
def test_a_damaged_save_is_refused_or_plays_on(seed):
    rng = random.Random(seed)
    combat = played(rng, 40)
    for _ in range(300):
        if combat.castings() and (combat.question or seed % 2):
            break
        combat.do(Player(rng, combat).next())
    save = combat.to_json()
    # Content and creatures are read as in any other file, so most damage goes to what only a save has.
    every = list(paths(save))
    own = [path for path in every if not {"content", "creature", "settings"}.intersection(path)]
    refused = 0
    for _ in range(40):
        damaged, path = mutate(rng, save, own if rng.random() < 0.8 else every)
        try:
            play_on(rng, damaged)
        except ContentError:
            refused += 1
        except Exception as error:
            error.add_note(f"The damage was at {path}.")
            raise
    assert 0 < refused < 40, "some damage should be refused, and some should play on"


def play_on(rng, save):
    with no_hang(), warnings.catch_warnings(), contextlib.suppress(TriggerLoopError):
        warnings.filterwarnings("ignore", ".*no longer leads to its question")
        combat = Combat.load(save)
        player = Player(rng, combat)
        for _ in range(25):
            given = player.next()
            combat.undo() if given == UNDO else Narrator().tell(combat.do(given).events)
        combat.copy().to_json()
