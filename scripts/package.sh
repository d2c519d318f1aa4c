#!/usr/bin/env bash
# Makes one archive that runs wherever it is unpacked, with the licences of all that it holds.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

# Prints the name, version, licence and repository of each crate that is linked in.
list_crates() {
    # The project's own crates are shown with their path, and a crate that was shown already with (*).
    local flags=(--locked --edges "normal,no-proc-macro" --prefix none --format '{p} {l} {r}')
    { cargo tree -p viewer -p cli "${flags[@]}" && cargo tree -p page --target "$WASM_TARGET" "${flags[@]}"; } |
        grep -v -e ' (/' -e '(\*)' -e '^$' |
        sort -u
}

# Gathers the licence files of each crate from cargo's own copy of its source.
add_crate_licenses() {
    mkdir "$licenses/crates"
    list_crates >"$licenses/crates.txt"
    local crate version release
    while read -r crate version _; do
        release=$crate-${version#v}
        find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$release" -maxdepth 2 -type f \
            \( -iname 'licen[cs]e*' -o -iname 'copying*' \) -exec cat {} + >"$licenses/crates/$release.txt"
    done <"$licenses/crates.txt"
    # A crate that ships no licence file is still in the list, with the name of its licence.
    find "$licenses" -type f -empty -exec rm {} +
}

# Packs the folder with root as its owner, so that the archive does not name whoever made it.
make_archive() {
    local as_root_user=(--owner=0 --group=0)
    if [[ $(tar --version) == bsdtar* ]]; then
        as_root_user=(--uid 0 --gid 0)
    fi
    tar -czf "$name.tar.gz" "${as_root_user[@]}" -C "$scratch" "$name"
}

engine=$(scripts/import.sh)
use_scratch_home

name_and_version=$(dist/zappy_gui --version | tr ' ' -)
name=$name_and_version-$SYSTEM-$(uname -m)
folder=$scratch/$name
licenses=$folder/licenses
mkdir -p "$licenses"
cp -R dist/* README.md CHANGELOG.md LICENSE docs examples "$folder"

"$engine/godot" --headless --no-header --script godot/print_licenses.gd >"$licenses/godot.txt"
add_crate_licenses
if [[ -e $folder/zappy_gui.ld ]]; then
    cp -R "$engine/licenses" "$licenses/debian"
    # The command starts the engine through the loader beside it, so this path is never used.
    # It only replaces one that names the folder where the package was built.
    patchelf --set-interpreter ./zappy_gui.ld "$folder/$EXPORTED_PROGRAM"
fi

make_archive
echo "Made $name.tar.gz"
