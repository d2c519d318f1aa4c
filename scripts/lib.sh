# shellcheck shell=bash
# Shared by the scripts in this folder and by godot/engine.sh.

say() { printf '%s\n' "$*" >&2; }

die() {
    say "zappy_gui: $*"
    exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

# Makes sure that Debian packages are installed, or names them all in one message.
# Each argument is PACKAGE:PROOF, the proof being a command or a shared library.
need() {
    local entry proof missing=() libraries
    libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null || true)
    for entry in "$@"; do
        proof=${entry#*:}
        have "$proof" || [[ $libraries == *"$proof "* ]] || missing+=("${entry%%:*}")
    done
    ((${#missing[@]})) || return 0

    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    have apt-get || die "install these with your package manager, then try again (Debian's names): ${missing[*]}"
    if ((EUID != 0)); then
        sudo -n true 2>/dev/null || die "some packages are missing. Run: sudo apt-get install ${missing[*]}"
        as_root=(sudo -n "${as_root[@]}")
    fi
    say "Installing ${missing[*]}"
    "${as_root[@]}" apt-get -qq update >&2
    "${as_root[@]}" apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
}

need_graphics() {
    need libgl1:libGL.so.1 libglx-mesa0:libGLX_mesa.so.0 libx11-6:libX11.so.6 \
        libxcursor1:libXcursor.so.1 libxinerama1:libXinerama.so.1 libxi6:libXi.so.6 \
        libxrandr2:libXrandr.so.2 libxkbcommon0:libxkbcommon.so.0 libfontconfig1:libfontconfig.so.1
}

need_virtual_screen() {
    need_graphics
    need xvfb:xvfb-run xauth:xauth xdotool:xdotool
}

# Fails when an engine log shows a panic, an error or a leak. Godot exits 0 after all three.
check_log() {
    if grep -E -m 10 -A2 'ERROR|panicked|[Ll]eaked|still in use' "$1" >&2; then
        die "the engine logged a fault (whole log: $1)"
    fi
}

need_rust() {
    have cargo || die "Rust 1.94 or later is needed. Install it with rustup, then try again."
    need build-essential:cc
}

# Makes the folder $scratch, removed on exit, and keeps the user's settings and recordings out of reach.
use_scratch_home() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data
}

# Starts the calling script again under a virtual screen of the given size, once.
on_virtual_screen() {
    local size=$1
    shift
    [[ ${ZAPPY_VIRTUAL_SCREEN:-} == "$size" ]] && return
    need_virtual_screen
    ZAPPY_VIRTUAL_SCREEN=$size exec env -u WAYLAND_DISPLAY xvfb-run -a -s "-screen 0 ${size}x24 -noreset" "$@"
}

# Runs a command until it succeeds, for up to a minute.
await() {
    local what=$1
    shift
    for _ in {1..600}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    die "gave up waiting for $what"
}
