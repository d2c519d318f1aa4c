#!/usr/bin/env bash
# bench.sh [live] [crates] [command] [window] [hour]
# Prints the tables of docs/performance.md. With no argument, runs every part but the last.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need zstd:zstdcat
need_virtual_screen
scripts/build.sh -p bench --features viewer/engine-tests
rust/target/release/bench "$@"
