#!/usr/bin/env bash
# Finds or fetches Godot, and prints a folder that holds:
#   godot      the editor
#   template   the release export template, which becomes the window's program
#
# Each source is a script in godot/sources that prints such a folder, or says why it cannot and fails.
# The order is $GODOT, a Godot that is installed, Debian's packages, and the official release.
# GODOT_SOURCE=debian or GODOT_SOURCE=official skips to that source.
set -euo pipefail
cd "$(dirname "$0")/.."
source godot/sources/common.sh

# try DESCRIPTION COMMAND...
# Ends this script with the folder that a source prints. Returns only if the source fails.
try() {
    local description=$1
    shift
    local folder
    if folder=$("$@"); then
        echo "$folder"
        exit
    fi
    say "Passing over $description."
}

# Prints the path of each Godot on the PATH, or where Flatpak and macOS put one.
installed_editors() {
    # An old Godot may hide a newer one of the same name, so every match counts.
    type -ap godot godot4 godot-4 || true
    local path
    for path in \
        "${XDG_DATA_HOME:-$HOME/.local/share}/flatpak/exports/bin/org.godotengine.Godot" \
        "${FLATPAK_SYSTEM_DIR:-/var/lib/flatpak}/exports/bin/org.godotengine.Godot" \
        "$HOME/Applications/Godot.app" \
        /Applications/Godot.app; do
        if [[ -e $path ]]; then
            echo "$path"
        fi
    done
}

try_installed_editors() {
    local editor
    # The list has its own descriptor, which leaves standard input free for questions to the user.
    while IFS= read -r editor <&3; do
        try "$editor" godot/sources/installed.sh "$editor"
    done 3< <(installed_editors)
}

try_debian() {
    try "Debian's packages" godot/sources/debian.sh
}

try_official() {
    try "the official release" godot/sources/official.sh
}

case ${GODOT_SOURCE:-} in
'' | debian | official) ;;
*) die "GODOT_SOURCE must be debian or official, not $GODOT_SOURCE." ;;
esac
if ! mkdir -p "$CACHE" || [[ ! -w $CACHE ]]; then
    die "cannot keep the engine in $CACHE. Set XDG_CACHE_HOME to a folder that you may write to."
fi

if [[ -n ${GODOT:-} ]]; then
    try "GODOT=$GODOT" godot/sources/installed.sh "$GODOT" --allow-later
fi

if [[ -z ${GODOT_SOURCE:-} ]]; then
    try_installed_editors
    # If Debian was passed over before, it need not be asked again for each build.
    if [[ -e $OFFICIAL_EDITOR && -e $(downloaded_template "$GODOT_VERSION") ]]; then
        try_official
    fi
    if have apt-get && [[ -e $DEBIAN_KEYRING ]]; then
        try_debian
    fi
elif [[ $GODOT_SOURCE == debian ]]; then
    try_debian
fi
try_official

die "no source gave Godot $GODOT_SERIES. Install it with its export templates, and run: make GODOT=/path/to/godot"
