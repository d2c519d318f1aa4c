#!/usr/bin/env bash
# bench.sh [crates] [command] [window] [hour]
# Prints the table of docs/performance.md. With no argument, runs the first three parts.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need zstd:zstdcat
need_virtual_screen
scripts/build.sh -p bench --features viewer/engine-tests
rust/target/release/bench "$@"
