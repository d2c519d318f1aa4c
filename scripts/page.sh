#!/usr/bin/env bash
# Builds the page for browsers into rust/target/page/page.html, which the command takes in when it is built.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_rust
wasm_cargo build
cargo run --locked -p page_build --example page_build -- "rust/target/page/build/$WASM_TARGET/page/page.wasm" rust/target/page/page.html
