#!/usr/bin/env bash
# Builds the extension, and opens the project in the Godot editor.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_graphics
scripts/build.sh
engine=$(scripts/import.sh)
exec "$engine/godot" --editor scenes/world.tscn
