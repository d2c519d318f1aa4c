#!/usr/bin/env bash
# Builds the extension and the command, and leaves them in rust/target/release. Arguments go to cargo.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

# Godot imports and exports whatever it finds in the project, except in a folder with a .gdignore.
hide_target_folder_from_godot() {
    local folder
    folder=$(absolute_path "${CARGO_TARGET_DIR:-rust/target}")
    if [[ $folder == "$PWD"/* ]]; then
        touch "$folder/.gdignore"
    fi
}

need_rust

files=$(build_and_collect -p viewer -p cli "$@")
if [[ $files != *"/$EXTENSION_FILE"* ]]; then
    die "cargo built no $EXTENSION_FILE. Is it set to build for another system?"
fi
hide_target_folder_from_godot
