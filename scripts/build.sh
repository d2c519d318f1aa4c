#!/usr/bin/env bash
# Builds the extension and the command. Arguments go to cargo.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_rust
cargo build --release --locked -p viewer -p cli "$@"
