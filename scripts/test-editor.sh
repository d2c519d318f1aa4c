#!/usr/bin/env bash
# test-editor.sh [--keep]
# Opens a copy of the project in the real editor, edits, undoes and saves every scene, and fails on any error or changed file.
# The library must have been built with the engine-tests feature.
# With --keep, the project takes over what the editor saved, which tidies a scene that was edited as text.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

TIME_LIMIT_SECONDS=900
PROJECT_FILES=(project.godot assets godot scenes)

on_virtual_screen 1280x720 scripts/test-editor.sh "$@"
# The editor tries Vulkan as it starts, and logs an error if there is no driver at all.
need mesa-vulkan-drivers:libvulkan_lvp.so
engine=$(godot/engine.sh)
use_scratch_home
export XDG_CACHE_HOME=$scratch/cache

copy=$scratch/project
mkdir -p "$copy/.godot" "$copy/$BUILD_FOLDER"
cp -R "${PROJECT_FILES[@]}" "$copy"
cp "$BUILD_FOLDER/$EXTENSION_FILE" "$copy/$BUILD_FOLDER"
(cd "$copy" && import_project "$engine")

log=.godot/EditorTests.log
ZAPPY_RUNNER=EditorTests timeout "$TIME_LIMIT_SECONDS" "$engine/godot" --path "$copy" --editor scenes/world.tscn \
    --no-header --audio-driver Dummy >"$log" 2>&1 || true
check_log "$log"
if ! grep -qx finished "$log"; then
    die "the editor's tests stopped before their end (whole log: $log)"
fi

for file in "${PROJECT_FILES[@]}"; do
    if [[ ${1:-} == --keep ]]; then
        cp -R "$copy/$file" .
    elif ! diff -ru "$file" "$copy/$file"; then
        die "saving in the editor changes $file. If it was edited as text, run scripts/test-editor.sh --keep"
    fi
done
say "editor: $(grep -c '^saving' "$log") scenes were previewed and saved"
