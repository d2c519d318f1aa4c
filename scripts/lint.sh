#!/usr/bin/env bash
# Checks the layout of the Rust code, and runs the linters of Rust, of the shell scripts, of Python and of the page.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_rust
need shellcheck:shellcheck
cargo fmt --all --check
find scripts godot -name '*.sh' -exec shellcheck --external-sources .ci/run {} +
lint_python examples scripts
lint_gdscript godot scenes
lint_web
wasm_cargo clippy -- --deny warnings
cargo clippy --release --locked --workspace --all-targets --all-features -- --deny warnings
