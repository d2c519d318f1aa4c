#!/usr/bin/env bash
# Checks the layout of the Rust code, and runs the linters of Rust, of the shell scripts and of Python.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_rust
need shellcheck:shellcheck
cargo fmt --all --check
find scripts godot -name '*.sh' -exec shellcheck --external-sources .ci/run {} +
lint_python examples
cargo clippy --release --locked --workspace --all-targets --all-features -- --deny warnings
