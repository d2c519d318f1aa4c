#!/usr/bin/env bash
# bench.sh [live] [crates] [command] [window] [page] [visitors] [serving] [tap] [bots] [grid] [hour]
# Prints the tables of docs/performance.md. With no argument, runs every part but the last.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need zstd:zstdcat python3:python3 socat:socat
need_chromium
on_virtual_screen 1280x720 scripts/bench.sh "$@"
use_scratch_home
scripts/build.sh -p bench --lib --bins --example bench --features viewer/engine-tests
rust/target/release/bench "$@"
