#!/usr/bin/env bash
# in-engine.sh RUNNER SCREEN [ENGINE ARGUMENTS]
# Starts a class of the engine-tests feature in a copy of dist/, with the library that was built last.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

TIME_LIMIT_SECONDS=900

runner=$1
screen_size=$2
on_virtual_screen "$screen_size" scripts/in-engine.sh "$@"
shift 2
use_scratch_home

# Godot reads override.cfg and the extension from the folder that really holds its program,
# so those two are copies. Links will do for the rest.
ln -s "$PWD"/dist/* "$scratch"
cp --remove-destination "dist/$EXPORTED_PROGRAM" "$BUILD_FOLDER/$EXTENSION_FILE" "$scratch"
printf '[autoload]\nTestEntry="*%s"\n' "$PWD/godot/test_entry.gd" >"$scratch/override.cfg"

log=.godot/$runner.log
ZAPPY_RUNNER=$runner timeout "$TIME_LIMIT_SECONDS" "$scratch/$EXPORTED_PROGRAM" \
    --no-header --resolution 1280x720 --audio-driver Dummy "$@" 2>&1 | tee "$log"
check_log "$log"
if ! grep -qx finished "$log"; then
    die "$runner stopped before its end"
fi
