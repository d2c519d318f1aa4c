# shellcheck shell=bash disable=SC2034 # the scripts that load this file use its variables
# What the sources of the engine share: the version, the cache, and the check of an editor.
source scripts/lib.sh

# The release that the project is tested with, and the one that is downloaded.
GODOT_VERSION=${GODOT_VERSION:-4.6.3}
# Releases that share their first two numbers differ only by fixes, so any of them will do.
GODOT_SERIES=$(cut -d . -f 1,2 <<<"$GODOT_VERSION")

CACHE=$(absolute_path "${XDG_CACHE_HOME:-$HOME/.cache}/zappy_gui/engine")
CACHE_LOCK=$CACHE/lock

# The keys that Debian signs its packages with. Ubuntu has apt but not these, and so skips that source.
DEBIAN_KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

# What the official release calls its files for this system.
if [[ $SYSTEM == macos ]]; then
    EDITOR_ARCHIVE=Godot_v$GODOT_VERSION-stable_macos.universal.zip
    EDITOR_NAME=Godot.app
    TEMPLATE_NAME=macos.zip
else
    EDITOR_NAME=Godot_v$GODOT_VERSION-stable_linux.$ARCHITECTURE
    EDITOR_ARCHIVE=$EDITOR_NAME.zip
    TEMPLATE_NAME=linux_release.$ARCHITECTURE
fi
OFFICIAL_EDITOR=$CACHE/official-$GODOT_VERSION/$EDITOR_NAME

# Prints where the export template of an official release, such as 4.6.3, is kept once it is downloaded.
downloaded_template() {
    local version=$1
    echo "$CACHE/official-$version/$TEMPLATE_NAME"
}

# Makes the folder $work for unfinished files, and removes it on exit.
# It lies in the cache, so that a finished file moves into place in one step.
use_work_folder() {
    # A build that was killed could not remove its own, which may hold a gigabyte.
    find "$CACHE" -maxdepth 1 -name 'work.*' -mtime +0 -exec rm -rf {} +
    work=$(mktemp -d "$CACHE/work.XXXXXX")
    trap 'rm -rf "$work"' EXIT
}

# Prints the program to run for an editor, which on macOS is a folder.
editor_program() {
    local editor=${1%/}
    if [[ $editor == *.app ]]; then
        echo "$editor/Contents/MacOS/Godot"
    else
        echo "$editor"
    fi
}

# Prints what an editor calls itself, such as 4.6.3.stable.official.abc123, and fails if it does not say.
build_name() {
    local program=$1
    # With --path, Godot stops if it cannot enter the project, as when a sandbox hides the folder.
    "$program" --path "$PWD" --version </dev/null 2>/dev/null |
        grep -E '^[0-9]+(\.[0-9]+)+\.[a-z]' |
        tail -n 1
}

# Succeeds when a version or a build name belongs to the series that the project is tested with.
is_tested_series() {
    local version=$1
    # Debian writes the first release of a series as 4.6+ds-1, so any sign may follow the numbers.
    [[ $version == "$GODOT_SERIES"[!0-9]* ]]
}

# Succeeds when an editor runs here and is of the tested series.
editor_works() {
    local editor=$1
    local name
    name=$(build_name "$(editor_program "$editor")") || return 1
    is_tested_series "$name"
}
