#!/usr/bin/env bash
# Lints, builds and tests the site. Needs Go, Node and Chromium, which it installs with apt if need be.
set -euo pipefail
cd "$(dirname "$0")"

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends chromium fonts-liberation >/dev/null
fi

npm ci --no-audit --no-fund
npm run lint
npm run build
npm test
