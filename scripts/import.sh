#!/usr/bin/env bash
# Gets the engine, imports the project's assets, and prints the engine's folder.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

engine=$(godot/engine.sh)
mkdir -p .godot
ln -sf "$engine/template" .godot/template
# An import that discovers the extension by itself aborts on exit.
echo res://godot/zappy.gdextension >.godot/extension_list.cfg
"$engine/godot" --headless --import >.godot/import.log 2>&1 || die "the import failed (see .godot/import.log)"
check_log .godot/import.log
echo "$engine"
