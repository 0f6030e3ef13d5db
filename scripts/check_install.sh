#!/usr/bin/env bash
# Use the project as others get it, far from the sources: from a wheel, from a git URL, and as a pre-commit hook.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

python3 -m venv venv
export PATH="$work/venv/bin:$PATH"

use_it() {
  triggers demo | grep "booming-blade fires" >/dev/null
  triggers simulate dragon-lair --replay 1 | grep "Won by" >/dev/null
  rm -rf pack
  triggers init pack >/dev/null
  triggers validate pack --strict
  triggers validate pack --schema-only
  triggers test pack --coverage
  python -c "import importlib.resources as r; assert (r.files('triggers') / 'py.typed').is_file()"
}

echo "From a wheel:"
pip wheel --quiet --no-deps --wheel-dir dist "$root"
pip install --quiet dist/*.whl
use_it

echo "The workbench, from the wheel:"
if triggers workbench pack --no-browser 2>without.log; then
  echo "The workbench started without its extra." >&2
  exit 1
fi
grep -F '[workbench]' without.log >/dev/null
pip install --quiet "$(echo dist/*.whl)[workbench]"
XDG_CONFIG_HOME="$work/config" python - "$root/triggers/workbench/static" <<'PYTHON'
import json, subprocess, sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

static, get = Path(sys.argv[1]), build_opener(ProxyHandler({})).open
with subprocess.Popen(["triggers", "workbench", "--no-browser", "--port", "0"], stdout=subprocess.PIPE) as server:
    try:
        address = server.stdout.readline().decode().strip()
        for file in filter(Path.is_file, static.rglob("*")):
            assert get(address + file.relative_to(static).as_posix()).read() == file.read_bytes(), file
        for library in "codemirror", "echart":
            assert b"export" in get(f"{address}vendor/{library}/index.js").read()

        def call(name, **parameters):
            body = json.dumps(parameters).encode()
            return json.load(get(Request(f"{address}call/{name}", body, {"Content-Type": "application/json"})))

        hello = call("hello")
        assert hello["templates"] and {"spell", "creature", "encounter"} <= {row["kind"] for row in hello["bundled"]}
        assert [test["faults"] for test in call("tests", drafts={})] == [[]], "the sample pack's scenario passes"
    finally:
        server.terminate()
PYTHON

echo "From a git URL:"
pip uninstall --quiet --yes spell-triggers
pip install --quiet "git+file://$root"
use_it

echo "As a pre-commit hook:"
pip install --quiet pre-commit
export PRE_COMMIT_HOME="$work/hooks"
cd pack
cat >.pre-commit-config.yaml <<YAML
repos:
  - repo: $root
    rev: $(git -C "$root" rev-parse HEAD)
    hooks:
      - id: triggers-validate
YAML
git init --quiet .
git add .
pre-commit run --all-files
# A duplicate id shows only against files that are not staged.
cp spells/frost-tether.json spells/twin.json
if pre-commit run --files spells/twin.json >../hook.log; then
  echo "The hook let a duplicate id through." >&2
  exit 1
fi
grep duplicate-id ../hook.log
rm spells/twin.json
sed -i 's/"willing"/"wiling"/' spells/*.json
if pre-commit run --all-files >../hook.log; then
  echo "The hook let a broken spell through." >&2
  exit 1
fi
grep 'Did you mean "willing"' ../hook.log
