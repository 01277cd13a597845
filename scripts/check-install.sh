#!/usr/bin/env bash
# Installs the package elsewhere, from `npm pack` and from the git repository's HEAD, and uses it as a user would.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

npm pack "$root" --silent --pack-destination "$scratch" >/dev/null
for source in "$scratch"/*.tgz "git+file://$root"; do
  cd "$(mktemp -d "$scratch/user-XXXX")"
  echo '{ "type": "module" }' >package.json
  npm install --silent --prefer-offline "$source"
  node_modules/.bin/skiprope model g1 >/dev/null
  test -s out/model/report.html
  cat >use.ts <<'TS'
import { analyseModel, createScenario, type Verdict } from 'skiprope';
const verdict: Verdict = analyseModel(createScenario('h1')).summary.verdict;
// @ts-expect-error: the types are real, not `any`
const wrong: string = createScenario().jump.height;
if (verdict !== 'ok') throw new Error(`${verdict} ${wrong}`);
TS
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
  node use.js
  echo "Installed and ran from ${source##*/}"
done
