#!/usr/bin/env bash
# Lints, builds and tests the site. Needs Go, Node, Chromium and Firefox; it installs the browsers with apt if need be.
set -euo pipefail
cd "$(dirname "$0")"

missing=()
[ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || missing+=(chromium)
[ -n "${FIREFOX:-}" ] || command -v firefox-esr >/dev/null || command -v firefox >/dev/null || missing+=(firefox-esr)
if [ ${#missing[@]} -gt 0 ]; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}" fonts-liberation >/dev/null
fi

npm ci --no-audit --no-fund
npm run lint
npm run build
npm test
npm run test:firefox
