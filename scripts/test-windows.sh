#!/usr/bin/env bash
# Tries the .zip of `make windows` under Wine, and compares what it prints with dist/.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
need wine:wine unzip:unzip python3:python3
use_scratch_home

TIME_LIMIT_SECONDS=180
NATIVE=$PWD/dist/zappy_gui
export WINEPREFIX=$scratch/wine WINEDEBUG=-all
# Wine would otherwise offer to download its .NET and its browser.
export WINEDLLOVERRIDES="mscoree=;mshtml="
unset DISPLAY WAYLAND_DISPLAY

name=$(release_name)-windows-x86_64-command
unzip -q "$name.zip" -d "$scratch"
cd "$scratch/$name"
wineboot --init >/dev/null 2>&1
# Wine's own processes stay between the commands, which then start at once.
wineserver --wait
wineserver --persistent=30 2>/dev/null
trap 'wineserver --kill; wineserver --wait; clear_scratch' EXIT
wine cmd /c exit >/dev/null 2>&1

# Rust's random numbers come from a library of Windows 10 that Wine 8 lacks. This one, which is
# not shipped, passes the call on to an older function.
if [[ ! -e $WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll ]]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >forward.def
    x86_64-w64-mingw32-gcc -shared forward.def -o bcryptprimitives.dll
fi

zappy_gui() { timeout --signal KILL "$TIME_LIMIT_SECONDS" wine zappy_gui.exe "$@"; }
is_listening() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }
is_closed() { ! is_listening "$1"; }

[[ $(zappy_gui play red=demo blue=demo --seed 1 --record game.zappy) == *'wins at tick'* ]] || die "nobody won"
for verb in state check stats; do
    diff <(zappy_gui "$verb" game.zappy --game 1) <("$NATIVE" "$verb" game.zappy --game 1)
done
zappy_gui share game.zappy -o game.html
grep -q '"kind":"embedded"' game.html || die "the page holds no game"
diff <(zappy_gui play red=demo blue=demo --games 4 -o runs --json) \
    <("$NATIVE" play red=demo blue=demo --games 4 -o native-runs --json)

port=$(free_ports 1)
wine zappy_gui.exe web runs --listen "$port" &
await "the list of games" python3 -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$port/list')"
kill $!

zappy_gui exam -- '.\zappy_gui.exe' server >exam.txt || die "$(cat exam.txt)"

# A keeper kills its program's children too. Here the server is a child of cmd.
port=$(free_ports 1)
mkfifo input
zappy_gui keep -- cmd /c zappy_gui.exe server -p "$port" -x 10 -y 10 -n red -c 1 <input >/dev/null 2>&1 &
exec 3>input
await "the server to listen" is_listening "$port"
zappy_gui check -p "$port" --seconds 1 >check.txt 3>&- || die "$(cat check.txt)"
exec 3>&-
await "the keeper's grandchild to end" is_closed "$port"
echo "windows: 10 passed, 0 failed"
