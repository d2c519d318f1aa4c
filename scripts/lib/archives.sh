# shellcheck shell=bash
# What the packages for every system have in common.

# Prints the start of each package's name, such as zappy_gui-1.2.3.
release_name() {
    echo "zappy_gui-$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)"
}

# Copies the manual and the examples into a folder.
add_manual() {
    cp -R README.md CHANGELOG.md LICENSE docs examples "$1"
}

# list_crates CARGO_ARGUMENT...
# Prints the name, version, licence and repository of each crate that is linked into some packages or the page.
list_crates() {
    # The project's own crates are shown with their path, and a crate that was shown already with (*).
    local flags=(--locked --edges "normal,no-proc-macro" --prefix none --format '{p} {l} {r}')
    { cargo tree "$@" "${flags[@]}" && cargo tree -p page --target "$WASM_TARGET" "${flags[@]}"; } |
        grep -v -e ' (/' -e '(\*)' -e '^$' |
        sort -u
}

# add_crate_licenses FOLDER CARGO_ARGUMENT...
# Gathers the licence files of each crate from cargo's own copy of its source.
add_crate_licenses() {
    local licenses=$1/licenses
    shift
    mkdir -p "$licenses/crates"
    list_crates "$@" >"$licenses/crates.txt"
    local crate version release
    while read -r crate version _; do
        release=$crate-${version#v}
        find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$release" -maxdepth 2 -type f \
            \( -iname 'licen[cs]e*' -o -iname 'copying*' \) -exec cat {} + >"$licenses/crates/$release.txt"
    done <"$licenses/crates.txt"
    # A crate that ships no licence file is still in the list, with the name of its licence.
    find "$licenses" -type f -empty -exec rm {} +
}
