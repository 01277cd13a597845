#!/usr/bin/env bash
# Installs the package elsewhere, from `npm pack` in a fresh clone and from the git repository itself, and uses it as a user would.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export npm_config_prefer_offline=true npm_config_audit=false
git clone --quiet "$root" "$scratch/clone"
(cd "$scratch/clone" && npm pack --silent --pack-destination "$scratch" >/dev/null)
for source in "$scratch"/*.tgz "git+file://$root"; do
  cd "$(mktemp -d "$scratch/user-XXXX")"
  echo '{ "type": "module" }' >package.json
  npm install --silent "$source"
  node_modules/.bin/skiprope model g1 >/dev/null
  grep -q 'Permission is hereby granted' out/model/report.html
  dist=node_modules/skiprope/dist
  bundled=$(grep -ohE '^//#region .*node_modules/(@[^/]+/)?[^/]+' $dist/*.js | sed 's|.*node_modules/||' | sort -u)
  for name in $bundled assemblyscript plotly.js-dist-min; do
    grep -q "^## $name - " $dist/THIRD-PARTY-LICENSES.md || { echo "The package has no notice for $name." >&2; exit 1; }
  done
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
