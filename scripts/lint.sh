#!/usr/bin/env bash
# Checks the layout of the Rust code, and runs the linters of Rust and of the shell scripts.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_rust
need shellcheck:shellcheck
cargo fmt --all --check
find scripts godot -name '*.sh' -exec shellcheck --external-sources .ci/run {} +
cargo clippy --release --locked --workspace --all-targets --all-features -- --deny warnings
