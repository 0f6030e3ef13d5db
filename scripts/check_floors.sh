#!/usr/bin/env bash
# Use the project with the lowest versions that pyproject.toml allows, and load its plugin into old pytests.
set -euo pipefail
cd "$(dirname "$0")/.."
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

python3 -m venv "$work/venv"
export VIRTUAL_ENV="$work/venv" PATH="$work/venv/bin:$PATH"
pip install --quiet uv
lowest() { uv pip install --quiet --resolution lowest-direct "$@"; }

# The workbench comes apart, since what it needs would raise pydantic from its floor.
echo "The lowest versions:"
lowest --editable ".[dask,websocket]" "pytest>=7.2" "hypothesis>=6.100"
python scripts/generate.py --check
triggers validate triggers/encounters/demo.json --schema-only
triggers test tests/scenarios/core
pytest -p no:cacheprovider --exhaustive tests/test_windows.py tests/hosts/test_pytest_plugin.py tests/simulation \
  tests/protocol -k "test_windows or scenarios_pass or dask or socket"

echo "The workbench's:"
lowest --editable ".[workbench]"
python - "$work" <<'PYTHON'
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

command = ["triggers", "workbench", sys.argv[1], "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        assert b"<html" in build_opener(ProxyHandler({})).open(server.stdout.readline().strip(), timeout=60).read()
    finally:
        server.terminate()
PYTHON

mkdir "$work/project"
cd "$work/project"
echo "def test_it(): pass" >test_it.py
for version in 6.2.5 7.1.3; do
  echo "Under pytest $version:"
  uv pip install --quiet "pytest==$version"
  # Other packages' plugins have floors of their own.
  old_pytest=(env PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest -q -p triggers.pytest_plugin)
  "${old_pytest[@]}"
  ("${old_pytest[@]}" -o triggers_scenarios=fights 2>&1 || true) | grep "needs pytest 7.2 or later"
done
