#!/usr/bin/env bash
# test-page.sh [PART_OF_NAME]
# Runs the page's tests in headless Chromium, with the command of dist/ or the one that ZAPPY_GUI names.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_chromium
use_scratch_home
ZAPPY_GUI=$(absolute_path "${ZAPPY_GUI:-dist/zappy_gui}")
export ZAPPY_GUI
# Each test starts a browser, and each browser draws on every core.
cargo test --locked --workspace --exclude viewer --test page -- --ignored --test-threads 2 "$@"
