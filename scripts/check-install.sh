#!/usr/bin/env bash
# Installs the repository's HEAD elsewhere, by `npm pack` in a fresh clone and by its git address, and uses it as a user would.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
set -E
trap 'echo "check-install.sh failed at: $BASH_COMMAND" >&2' ERR
export npm_config_prefer_offline=true npm_config_audit=false npm_config_loglevel=error

# A library that the source imports and the build does not has been bundled, and needs its notice.
check_notices() {
  local dist=$1 name
  for name in assemblyscript $(grep -rhoE "from '(@[a-z-]+/)?[a-z][a-z0-9.-]*['/]" "$root/src" | sed -E "s/from '(.*)./\1/" | sort -u); do
    grep -qE "(from |import\()\"$name[\"/]" "$dist"/*.js || grep -q "^## $name - " "$dist/THIRD-PARTY-LICENSES.md" ||
      { echo "The package has no notice for $name." >&2; return 1; }
  done
  grep -q '^## meshoptimizer' "$dist/THIRD-PARTY-LICENSES.md"
  grep -q 'three.js authors' "$dist/report-player.js"
  grep -q '^## plotly' "$dist/THIRD-PARTY-LICENSES.md"
  grep -q 'Permission is hereby granted' out/model/report.html
}

install_and_use() {
  cd "$(mktemp -d "$scratch/user-XXXX")"
  echo '{ "type": "module" }' >package.json
  npm install "$1" >/dev/null
  node_modules/.bin/skiprope model g1 >/dev/null
  check_notices node_modules/skiprope/dist
  cat >use.ts <<'TS'
import { analyseModel, createScenario, type Verdict } from 'skiprope';
const verdict: Verdict = analyseModel(createScenario('h1')).summary.verdict;
// @ts-expect-error: the types are real, not `any`
const wrong: string = createScenario().jump.height;
if (verdict !== 'ok') throw new Error(`${verdict} ${wrong}`);
TS
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
  node use.js
  echo "Installed and ran from ${1##*/}"
}

install_and_use "git+file://$root" &
git clone --quiet "$root" "$scratch/clone"
(cd "$scratch/clone" && npm pack --pack-destination "$scratch" >/dev/null)
install_and_use "$scratch"/*.tgz
wait $!
