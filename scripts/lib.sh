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
    if grep -E -A2 'ERROR|panicked|[Ll]eaked|still in use' "$1" >&2; then
        die "the engine logged a fault (whole log: $1)"
    fi
}
