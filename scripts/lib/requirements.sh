# shellcheck shell=bash
# What building, opening a window and drawing without a screen each need from the system.

# Makes sure of a Rust that is recent enough, and of the C compiler that it links with.
need_rust() {
    local minimum
    minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    local advice="Rust $minimum or later is needed. Install or update it with rustup, then try again."

    # An old cargo, such as a distribution's own, would only complain that it cannot parse Cargo.toml.
    local version
    if ! version=$(cargo --version 2>/dev/null | cut -d ' ' -f 2); then
        die "$advice"
    fi
    if ! version_is_at_least "$version" "$minimum"; then
        die "this is Rust $version. $advice"
    fi

    if [[ $SYSTEM == linux ]]; then
        need build-essential:cc
    elif ! xcode-select -p >/dev/null 2>&1; then
        die "Apple's command line tools are missing. Run: xcode-select --install"
    fi
}

# The libraries that Godot loads to open a window on Linux.
WINDOW_LIBRARIES=(
    libgl1:libGL.so.1
    libx11-6:libX11.so.6
    libxcursor1:libXcursor.so.1
    libxinerama1:libXinerama.so.1
    libxi6:libXi.so.6
    libxrandr2:libXrandr.so.2
    libxkbcommon0:libxkbcommon.so.0
    libfontconfig1:libfontconfig.so.1
)

# Makes sure that a window can be opened. macOS comes with all that this takes.
need_graphics() {
    if [[ $SYSTEM == linux ]]; then
        need "${WINDOW_LIBRARIES[@]}"
    fi
}

# Makes sure that a window can be drawn in software on a virtual screen, and be sent keys and clicks.
need_virtual_screen() {
    if [[ $SYSTEM != linux ]]; then
        die "this needs a virtual X11 screen, so it runs on Linux only."
    fi
    need "${WINDOW_LIBRARIES[@]}" libglx-mesa0:libGLX_mesa.so.0 xvfb:xvfb-run xauth:xauth xdotool:xdotool
}

# Makes sure of Chromium, and of the program through which tests and benchmarks drive it.
need_chromium() {
    need chromium-driver:chromedriver
}
