# shellcheck shell=bash
# Keeps tests, benchmarks and screenshots away from the user's own files and screen.

# Makes the folder $scratch, removed on exit, and keeps the user's settings and recordings out of reach.
use_scratch_home() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    export XDG_CONFIG_HOME=$scratch/config
    export XDG_DATA_HOME=$scratch/data
    # Tests and pictures expect English, whatever the language of the machine.
    export LANGUAGE=en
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
