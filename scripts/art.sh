#!/usr/bin/env bash
# Writes the models and sounds of assets/ from their sources in rust/art.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_rust
cargo run --quiet --locked -p art --example art -- assets
