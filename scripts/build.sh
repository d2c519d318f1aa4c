#!/usr/bin/env bash
# Builds the extension and the command, and leaves them in rust/target/release. Arguments go to cargo.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

# Prints the programs and the extension that are named in the JSON messages on standard input.
built_files() {
    sed -n \
        -e 's|.*"executable":"\([^"]*\)".*|\1|p' \
        -e 's|.*"\([^"]*/'"$EXTENSION_FILE"'\)".*|\1|p'
}

# Copies a file into the build folder, unless cargo built it there.
collect() {
    local file=$1
    local copy=$BUILD_FOLDER/${file##*/}
    if [[ ! $file -ef $copy ]]; then
        mkdir -p "$BUILD_FOLDER"
        # The old file may be a hard link to one of cargo's own, which must not be overwritten.
        rm -f "$copy"
        cp "$file" "$copy"
    fi
}

# Godot imports and exports whatever it finds in the project, except in a folder with a .gdignore.
hide_target_folder_from_godot() {
    local folder
    folder=$(absolute_path "${CARGO_TARGET_DIR:-rust/target}")
    if [[ $folder == "$PWD"/* ]]; then
        touch "$folder/.gdignore"
    fi
}

need_rust

# CARGO_TARGET_DIR and several of cargo's settings move what it builds, so cargo is asked where that is.
files=$(cargo build --release --locked -p viewer -p cli --message-format json-render-diagnostics "$@" | built_files)
if [[ $files != *"/$EXTENSION_FILE"* ]]; then
    die "cargo built no $EXTENSION_FILE. Is it set to build for another system?"
fi
while IFS= read -r file; do
    collect "$file"
done <<<"$files"
hide_target_folder_from_godot
