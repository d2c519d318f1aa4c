#!/usr/bin/env bash
# Runs every test, from the quickest to the slowest. dist/ must be built.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need python3:python3
# The viewer's tests need the engine, and run inside it below.
cargo test --locked --workspace --exclude viewer

if [[ $SYSTEM != linux ]]; then
    say "The tests of the set-up, the packages, the page and the window were skipped: they run on Linux only."
    exit
fi
scripts/test-setup.sh
scripts/test-export.sh
scripts/test-packages.sh
scripts/test-walk-throughs.sh
scripts/test-grid-game.sh
scripts/test-page.sh
scripts/build.sh --features viewer/engine-tests
scripts/in-engine.sh EngineTests 3840x2160
scripts/test-editor.sh
