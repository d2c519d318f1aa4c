#!/usr/bin/env bash
# Exports the built project into dist/, with the command beside it.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

engine=$(scripts/import.sh)
rm -rf dist
mkdir dist
touch dist/.gdignore
"$engine/godot" --headless --export-release Linux dist/zappy_gui.x86_64 >.godot/export.log 2>&1 ||
    die "the export failed (see .godot/export.log)"
check_log .godot/export.log

# Debian's engine needs the libraries it was built against. With them and their loader, dist/ runs anywhere.
if [[ -e $engine/loader ]]; then
    need patchelf:patchelf
    cp -r "$engine/lib" dist/lib
    cp "$engine/loader" dist/zappy_gui.ld
    patchelf --set-interpreter "$PWD/dist/zappy_gui.ld" dist/zappy_gui.x86_64
    # shellcheck disable=SC2016 # the loader's own placeholder
    patchelf --force-rpath --set-rpath '$ORIGIN/lib' dist/zappy_gui.x86_64
fi
cp rust/target/release/zappy_gui dist/
