#!/usr/bin/env bash
# Every test, from the quickest to the slowest. dist/ must be built.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need python3:python3
cargo test --locked --workspace --exclude viewer
scripts/test-setup.sh
scripts/test-export.sh
scripts/build.sh --features viewer/engine-tests
scripts/in-engine.sh EngineTests 3840x2160
