#!/usr/bin/env bash
# Makes one archive that runs wherever it is unpacked, with the licences of all that it holds.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
engine=$(scripts/import.sh)
use_scratch_home

name=$(dist/zappy_gui --version | tr ' ' -)-linux-$(uname -m)
folder=$scratch/$name
mkdir -p "$folder/licenses/crates"
cp -r dist/* README.md CHANGELOG.md LICENSE docs examples "$folder"
"$engine/godot" --headless --no-header --script godot/print_licenses.gd >"$folder/licenses/godot.txt"
if [[ -e $folder/zappy_gui.ld ]]; then
    cp -r "$engine/licenses" "$folder/licenses/debian"
    # The command starts the engine through the loader beside it, so this path is never used.
    patchelf --set-interpreter ./zappy_gui.ld "$folder/zappy_gui.x86_64"
fi

cargo tree --locked -p viewer -p cli -e normal,no-proc-macro --prefix none --format '{p} {l} {r}' |
    grep -v -e ' (/' -e '(\*)' -e '^$' | sort -u >"$folder/licenses/crates.txt"
while read -r crate version _; do
    find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${version#v}" -maxdepth 2 -type f \
        \( -iname 'licen[cs]e*' -o -iname 'copying*' \) -exec cat {} + >"$folder/licenses/crates/$crate-${version#v}.txt"
done <"$folder/licenses/crates.txt"
find "$folder/licenses" -empty -delete

tar -C "$scratch" --owner=0 --group=0 -czf "$name.tar.gz" "$name"
echo "Made $name.tar.gz"
