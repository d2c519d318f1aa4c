#!/usr/bin/env bash
# Gets the engine, imports the project's assets, and prints the engine's folder.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

engine=$(godot/engine.sh)
with_lock "$PROJECT_LOCK" import_project "$engine"
echo "$engine"
