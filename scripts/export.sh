#!/usr/bin/env bash
# Exports the built project into dist/, with the command beside it.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

# Debian's engine needs the libraries it was built against. With them and their loader, dist/ runs anywhere.
bundle_libraries() {
    need patchelf:patchelf
    cp -R "$engine/lib" dist/lib
    cp "$engine/loader" dist/zappy_gui.ld
    patchelf --set-interpreter "$PWD/dist/zappy_gui.ld" "dist/$EXPORTED_PROGRAM"
    # shellcheck disable=SC2016 # the loader's own placeholder
    patchelf --force-rpath --set-rpath '$ORIGIN/lib' "dist/$EXPORTED_PROGRAM"
}

export_project() {
    import_project "$engine"

    rm -rf dist
    mkdir dist
    touch dist/.gdignore
    run_editor "$engine" export --export-release "$EXPORT_PRESET" "dist/$EXPORTED_PROGRAM"
    if [[ ! -e dist/$EXPORTED_PROGRAM ]]; then
        die "the export made no dist/$EXPORTED_PROGRAM (whole log: .godot/export.log)"
    fi
    if [[ -e $engine/loader ]]; then
        bundle_libraries
    fi

    # The command comes last, because make takes it as the sign that dist/ is whole.
    cp "$BUILD_FOLDER/zappy_gui" dist/
}

engine=$(godot/engine.sh)
with_lock "$PROJECT_LOCK" export_project
