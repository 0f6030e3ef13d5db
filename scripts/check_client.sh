#!/usr/bin/env bash
# Use the TypeScript client as others get it: packed, installed elsewhere, and against the `triggers` on the path.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

cd "$root/clients/typescript"
npm install --silent --ignore-scripts
rm -rf dist
npm pack --loglevel error --pack-destination "$work"
cp examples/* test/* "$work"
tsc="$PWD/node_modules/.bin/tsc"

cd "$work"
echo '{"private": true, "type": "module"}' >package.json
npm install --silent --ignore-scripts ./spell-triggers-*.tgz ws@8.18.3
# With the browser's types and none of Node's.
"$tsc" --strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --target es2022 --module nodenext typed.ts

# Every bundled spell and feature must fit the generated types.
python - "$root" >library.ts <<'PYTHON'
import sys
from pathlib import Path

print('import type { content } from "spell-triggers";')
for number, path in enumerate(sorted(Path(sys.argv[1], "spells").rglob("*.json"))):
    print(f"export const entry{number}: content.Spell | content.Feature = {path.read_text('utf-8')};")
PYTHON
"$tsc" --strict --noEmit --target es2022 --module nodenext library.ts

node --test client.test.js
