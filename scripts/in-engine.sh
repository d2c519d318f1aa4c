#!/usr/bin/env bash
# in-engine.sh RUNNER SCREEN [ENGINE ARGUMENTS]
# Starts a class of the engine-tests feature in a copy of dist/, with the library that was built last.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
on_virtual_screen "$2" scripts/in-engine.sh "$@"
use_scratch_home

ln -s "$PWD"/dist/* "$scratch"
cp --remove-destination dist/zappy_gui.x86_64 rust/target/release/libviewer.so "$scratch"
printf '[autoload]\nTestEntry="*%s"\n' "$PWD/godot/test_entry.gd" >"$scratch/override.cfg"

log=.godot/$1.log
ZAPPY_RUNNER=$1 timeout 900 "$scratch/zappy_gui.x86_64" --no-header --resolution 1280x720 --audio-driver Dummy "${@:3}" 2>&1 | tee "$log"
check_log "$log"
grep -qx finished "$log" || die "$1 stopped before its end"
