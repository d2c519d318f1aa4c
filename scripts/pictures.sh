#!/usr/bin/env bash
# Makes the manual's pictures from the real build, in docs/pictures.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
on_virtual_screen 1280x720 scripts/pictures.sh
need ffmpeg:ffmpeg
use_scratch_home
out=docs/pictures
mkdir -p "$out" "$XDG_CONFIG_HOME/zappy_gui"

game() { cargo run --quiet --locked -p demo --example log -- "${@:2}" >"$scratch/$1.log"; }
game demo 14 24 4
game crowd 42 500 4 2200
dist/zappy_gui play mine="python3 examples/forager.py" rival=demo -x 12 -y 12 -c 4 --seed 4 --max-ticks 2000 --record "$scratch/bots.zappy"

open() {
    echo '{"quality": "high"}' >"$XDG_CONFIG_HOME/zappy_gui/settings.json"
    dist/zappy_gui "$@" 2>/dev/null &
    await "the window" xdotool search --onlyvisible --name Zappy
    xdotool sleep 4 mousemove 120 28
}

close() {
    kill %%
    wait
}

# Presses keys, lets the camera settle, and keeps the screen.
capture() {
    local name=$1
    shift
    (($#)) && xdotool key --delay 250 "$@"
    sleep 4
    ffmpeg -v error -nostdin -y -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 -compression_level 9 "$out/$name.png"
}

repeat() { for ((n = 0; n < $1; n++)); do echo "$2"; done; }

# shellcheck disable=SC2046 # lists of keys
{
    open "$scratch/demo.log"
    capture end space End
    capture ritual Escape bracketleft $(repeat 8 shift+comma) BackSpace Prior
    capture night Home $(repeat 25 shift+Right) r
    capture overview Home $(repeat 17 shift+Right) r
    # The second marker after 1:05 is a failed ritual, which selects itself.
    capture inspector Home $(repeat 13 shift+Right) bracketright bracketright 1
    close
    open "$scratch/bots.zappy"
    # The first player is one of the program's.
    capture bots space Home $(repeat 2 shift+Right) n 5 $(repeat 2 Prior)
    close
    open "$scratch/crowd.log"
    capture crowd space End
    close
    open
    capture start
    close
}

dist/zappy_gui render "$scratch/demo.log" -o "$out/game.gif" --force --from 1:22 --to 1:26 --resolution 800x470
