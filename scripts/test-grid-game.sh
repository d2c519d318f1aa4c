#!/usr/bin/env bash
# End to end: plays the Battleship example in the window of dist/, and replays its recording.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
on_virtual_screen 1440x900 scripts/test-grid-game.sh
need python3:python3
use_scratch_home

log=.godot/test-grid-game.log
python3 scripts/play_battleship.py "$scratch" >"$log" 2>&1 || die "Battleship was not played through: $(cat "$log")"
check_log "$log"
echo "grid game: 1 passed, 0 failed"
