#!/usr/bin/env bash
# The source of the engine that downloads the pinned official release.
set -euo pipefail
cd "$(dirname "$0")/../.."
source godot/sources/common.sh
source godot/sources/download.sh

download_editor_if_needed() {
    if editor_works "$OFFICIAL_EDITOR"; then
        return
    fi
    use_work_folder
    download_archive "$GODOT_VERSION" "$EDITOR_ARCHIVE" "$work"
    unzip -q "$work/$EDITOR_ARCHIVE" -d "$work"
    chmod +x "$(editor_program "$work/$EDITOR_NAME")"

    mkdir -p "$(dirname "$OFFICIAL_EDITOR")"
    rm -rf "$OFFICIAL_EDITOR"
    mv "$work/$EDITOR_NAME" "$OFFICIAL_EDITOR"
}

with_lock "$CACHE_LOCK" download_editor_if_needed
# From here on it is like any other editor: it must be checked, and it needs a template.
godot/sources/installed.sh "$OFFICIAL_EDITOR"
