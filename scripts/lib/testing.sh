# shellcheck shell=bash
# Keeps tests, benchmarks and screenshots away from the user's own files and screen.

# Makes the folder $scratch, removed on exit, and keeps the user's settings and recordings out of reach.
use_scratch_home() {
    scratch=$(mktemp -d)
    trap clear_scratch EXIT
    export XDG_CONFIG_HOME=$scratch/config
    export XDG_DATA_HOME=$scratch/data
    # Tests and pictures expect English, whatever the language of the machine.
    export LANGUAGE=en
}

# Ends what a failed script has left running in the background, and removes its files.
clear_scratch() {
    local job
    for job in $(jobs -pr); do
        kill "$job" 2>/dev/null || true
    done
    rm -rf "$scratch"
}

# on_virtual_screen SIZE SCRIPT ARGUMENT...
# Starts the calling script again under a virtual screen of the given size, unless it is under one already.
on_virtual_screen() {
    local size=$1
    shift
    if [[ ${ZAPPY_VIRTUAL_SCREEN:-} == "$size" ]]; then
        return
    fi
    need_virtual_screen
    export ZAPPY_VIRTUAL_SCREEN=$size
    # Godot would otherwise be free to open its window on the real desktop.
    unset WAYLAND_DISPLAY
    exec xvfb-run -a -s "-screen 0 ${size}x24 -noreset" "$@"
}

# await WHAT COMMAND...
# Runs a command until it succeeds, for up to a minute.
await() {
    local what=$1
    shift
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        if ((SECONDS > deadline)); then
            die "gave up waiting for $what"
        fi
        sleep 0.1
    done
}

# Prints so many loopback ports that are free at this moment, one a line. No two are the same.
free_ports() {
    python3 -c '
import socket, sys
for held in [socket.create_server(("127.0.0.1", 0)) for _ in range(int(sys.argv[1]))]:
    print(held.getsockname()[1])' "$1"
}

# Presses Ctrl+Q on the virtual screen, and succeeds if a process has ended by then.
quits_at_a_key() {
    xdotool mousemove 700 380 key ctrl+q
    ! kill -0 "$1"
}

# Quits the window of a background job as soon as it listens to keys, and returns its exit status.
quit_window() {
    await "a window to quit" quits_at_a_key "$1"
    wait "$1"
}

# expect_play_share_and_exam COMMAND BOT
# Has a copy of the command play a game, share it and examine a server, in the current folder.
expect_play_share_and_exam() {
    local zappy_gui=$1
    local bot=$2
    "$zappy_gui" play red="$bot" blue=demo -c 2 --max-ticks 500 --record game.zappy >play.txt
    "$zappy_gui" state game.zappy | grep -q '"team":"red"' || die "no bot played for $zappy_gui"
    "$zappy_gui" share game.zappy -o game.html 2>share.txt || die "$(cat share.txt)"
    grep -q '"kind":"embedded"' game.html || die "the page of $zappy_gui holds no game"
    "$zappy_gui" exam --only joining -- "$zappy_gui" server >exam.txt || die "$(cat exam.txt)"
}
