#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_rust
need shellcheck:shellcheck
cargo fmt --all --check
shellcheck --external-sources scripts/*.sh godot/engine.sh .ci/run
cargo clippy --release --locked --workspace --all-targets --all-features -- --deny warnings
