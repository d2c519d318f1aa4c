#!/usr/bin/env bash
# End to end: installs dist/, and uses the installed command and its window as a user does.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
on_virtual_screen 1280x720 scripts/test-export.sh
need ffmpeg:ffprobe python3:python3 libglib2.0-bin:gio \
    shared-mime-info:update-mime-database desktop-file-utils:update-desktop-database
use_scratch_home

scripts/install.sh install "" "$scratch/prefix" >/dev/null
zappy_gui=$scratch/prefix/bin/zappy_gui
recordings=$XDG_DATA_HOME/zappy_gui/recordings
log=.godot/test-export.log

has_players() { "$zappy_gui" state "$recordings"/*.zappy | grep -q '"level":1'; }

"$zappy_gui" demo >"$log" 2>&1 &
window=$!
await "the demo's players in its recording" has_players
xdotool mousemove 700 380 sleep 0.3 click 1 sleep 0.3 key space sleep 0.3 key 3
await "the Charts tab to be remembered" grep -q '"tab": "charts"' "$XDG_CONFIG_HOME/zappy_gui/settings.json"
kill -TERM "$window"
wait "$window" || die "the window ended with status $?"
[[ ! -s $log ]] || die "a normal run printed: $(head -n 5 "$log")"

"$zappy_gui" check "$recordings"/*.zappy >"$scratch/check" 2>&1
grep -q '0 errors, 0 warnings' "$scratch/check" || die "the demo has findings: $(cat "$scratch/check")"
! grep -q 'cut off' "$scratch/check" || die "a signal left the recording unfinished"

# Checks a PNG's size in pixels, and that it holds a picture and not one flat colour.
expect_picture() {
    local size
    size=$(od -An -tu4 --endian=big -j16 -N8 "$1" | xargs)
    [[ $size == "$2" && $(stat -c %s "$1") -gt $3 ]] || die "$1 is not the picture asked for ($size)"
}

# The name is one that the engine would change, or could not spell.
awkward=$scratch/$'a%20b\\c\xe9'
mkdir "$awkward"
env -u DISPLAY "$zappy_gui" render "$recordings"/*.zappy -o "$awkward/game.png" --resolution 800x500
expect_picture "$awkward/game.png" "800 500" 80000

if "$zappy_gui" render "$recordings"/*.zappy -o "$scratch/never.png" --line 99999999 2>"$log"; then
    die "a line that is not in the file was rendered"
fi
grep -q 'there is no line 99999999' "$log" || die "a missing line was not named: $(cat "$log")"

"$zappy_gui" render examples/battleship/game.json -o "$scratch/grid.png"
expect_picture "$scratch/grid.png" "1280 720" 20000

"$zappy_gui" render - -o "$awkward/game.avi" --resolution 640x360 --to 0.5 <"$(echo "$recordings"/*.zappy)"
[[ $(od -An -tu4 -j64 -N8 "$awkward/game.avi" | xargs) == "640 360" ]] || die "the video has another size"

# Renders the example's first two seconds, and checks the size and the number of frames that a player finds.
expect_video() {
    local video=$awkward/grid.$1 found
    "$zappy_gui" render examples/battleship/game.json -o "$video" --resolution 320x180 --to 1.99
    found=$(ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 "$video")
    [[ $found == "320,180,$2" ]] || die "the .$1 is not the video asked for ($found)"
}
expect_video avi 61
expect_video mp4 61
expect_video gif 31

# The bot is found from the folder in which the command was given, and does not outlive a killed window.
"$zappy_gui" play -c 1 red="python3 examples/forager.py" >"$log" 2>&1 &
window=$!
await "the bot to join" grep -q 'plays #0 of red' "$log"
bot=$(sed -n 's/.*process \([0-9]*\) plays.*/\1/p' "$log")
kill -STOP "$bot"
kill -KILL "$window"
wait "$window" 2>/dev/null || true
await "the bot to end" test ! -e "/proc/$bot"

[[ $(XDG_DATA_DIRS=$scratch/prefix/share gio mime application/x-zappy) == *zappy_gui.desktop* ]] ||
    die "the installed viewer does not open .zappy files"

# The desktop's indexes stay, since other programs share them, but they no longer name ours.
scripts/install.sh uninstall "" "$scratch/prefix" >/dev/null
! find "$scratch/prefix" -printf '%P\n' | grep zappy || die "uninstall left files behind"
! grep -rq zappy "$scratch/prefix" || die "uninstall left the file type in an index"
echo "export: 11 passed, 0 failed"
