"""All that a release offered is still offered, and all that it wrote opens and goes on as it did then."""

import lzma
from pathlib import Path

import pytest
from recording import CY, Plain, hosts_sequel, needs, read, seen, serve, surface

from triggers import Combat, Engine, Narrator, SeededDice, read_log, to_json

pytestmark = pytest.mark.filterwarnings("error")

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
SAVES = [
    pytest.param(case, id=f"{release.name}/{number}")
    for release in RELEASES
    for number, case in enumerate(read(release / "saves.json.xz"))
]
CORRECTED = {}
"""The saves whose sequel meets a wrong result that has since been corrected: at which input, and what it was."""
NEVER_MADE_BY_USERS = ("Combatant", "Resolution")
"""Their constructors take private things."""
WORDING = {"message", "text", "lines", "reason", "silences", "suggestion", "save", "cause"}


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


def accepts(new, old):
    """Whether every call that the old parameters allowed is still allowed."""
    positional = [name for name in old if name[0] != ":"]
    required = {name for name in new if not name.endswith("?") and name[0] != "*"}
    bare = [name.rstrip("?") for name in new]
    return (
        bare[: len(positional)] == [name.rstrip("?") for name in positional]
        and all(name.rstrip("?") in bare or name.strip(":?") in bare for name in old)
        and required <= set(old)
    )


def test_every_public_name_keeps_its_members_and_parameters(release):
    now, lost = surface(), []
    for name, members in read(release / "surface.json").items():
        for member, old in (members or {"": None}).items():
            if member == "()" and name in NEVER_MADE_BY_USERS:
                continue
            new = (now[name] | {"": None}).get(member, ...) if name in now else ...
            if new is ... or (old is not None and not accepts(new or (), old)):
                lost.append(f"{name} {member}: was {old}, is {new}")
    assert lost == []


def test_a_released_protocol_gains_no_method(release):
    then, now = read(release / "surface.json"), surface()
    protocols = [name for name in then if name.startswith("triggers.world.") and "()" not in then[name]]
    assert len(protocols) >= 15
    assert {name: now[name] for name in protocols} == {name: then[name] for name in protocols}


def test_a_released_entry_needs_no_more_of_a_world_than_it_did(release):
    then = read(release / "needs.json")
    assert {name: more for name, now in needs(then).items() if (more := set(now) - set(then[name]))} == {}


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (["a", "b?", ":c?"], True),
        (["a?", "b?", "d?", ":c?", ":e?"], True),
        (["a", "b", ":c?"], False),
        (["b?", "a?", ":c?"], False),
        (["a", "b?"], False),
        (["a", "b?", ":c?", ":d"], False),
    ],
)
def test_the_comparison_of_parameters_can_fail(new, fits):
    assert accepts(new, ["a", "b?", ":c?"]) == fits


@pytest.mark.parametrize("case", SAVES)
def test_a_save_opens_whole_and_goes_on(case, request):
    combat = Combat.load(case["save"])
    assert seen(combat) == case["seen"]
    assert seen(Combat.load(combat.to_json())) == case["seen"]
    parts_at, _ = CORRECTED.get(request.node.callspec.id, (None, ""))
    for number, step in enumerate(case["then"]):
        agrees = [combat.do(step["do"]).refused, seen(combat)] == [step["refused"], step["seen"]]
        assert agrees != (number == parts_at), f"input {number}, {step['do']}: {seen(combat)} for {step['seen']}"
        if number == parts_at:
            break


def test_a_hosts_own_save_opens_and_goes_on(release):
    case, plain = read(release / "own-host.json.xz"), Plain()
    plain.hp = dict(zip(plain.hp, case["hp"], strict=True))
    plain.statuses[CY].add("paralyzed")
    assert hosts_sequel(plain, Engine.from_json(plain, case["engine"], dice=SeededDice(2))) == case["then"]


def test_a_log_is_read_and_told_and_its_events_keep_their_names_and_keys(release, tmp_path):
    (tmp_path / "log.jsonl").write_bytes(lzma.decompress((release / "log.jsonl.xz").read_bytes()))
    told = read_log(tmp_path / "log.jsonl")
    assert all(" " in line.text for line in Narrator().tell(told, explain=True))
    keys = {event["type"]: set(event) for event in to_json(told)}
    assert [kind for kind, old in read(release / "events.json").items() if not keys.get(kind, set()) >= set(old)] == []


def holds(new, old):
    """Whether a reply says all that an old one did. Wording is free, and keys, events and options may be added."""
    if isinstance(old, dict):
        free = WORDING | ({"id"} if "cause" in old else set())
        return isinstance(new, dict) and all(key in new and (key in free or holds(new[key], old[key])) for key in old)
    if isinstance(old, list) and old and isinstance(old[0], dict):
        rest = iter(new)
        return all(any(holds(item, wanted) for item in rest) for wanted in old)
    return new == old


def test_the_protocol_gives_the_same_replies(release):
    talk = read(release / "protocol.json.xz")
    for said, reply in zip(talk, serve(said["request"] for said in talk), strict=True):
        assert holds(reply, said["reply"]), (said["request"]["method"], reply, said["reply"])
