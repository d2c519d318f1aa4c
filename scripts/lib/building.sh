# shellcheck shell=bash
# Runs cargo, and gathers what it has built in one known folder.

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

# build_and_collect CARGO_ARGUMENT...
# Makes a release build, leaves its programs and its extension in the build folder, and prints where cargo put them.
build_and_collect() {
    local files file
    # CARGO_TARGET_DIR and several of cargo's settings move what it builds, so cargo is asked where that is.
    files=$(cargo build --release --locked --message-format json-render-diagnostics "$@" | built_files) || exit
    while IFS= read -r file; do
        collect "$file" || exit
    done <<<"$files"
    echo "$files"
}
