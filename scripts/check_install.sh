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
