# shellcheck shell=bash
# Runs the Godot editor on this project, with no window.

# Two editors in one project spoil each other's imports, so whoever starts one holds this lock.
# shellcheck disable=SC2034 # the scripts that load this file use it
PROJECT_LOCK=.godot/build.lock

# Fails when an engine log shows a panic, an error or a leak. Godot exits 0 after all three.
check_log() {
    local log=$1
    if grep -E -m 10 -A2 'ERROR|panicked|[Ll]eaked|still in use' "$log" >&2; then
        die "the engine logged a fault (whole log: $log)"
    fi
}

# run_editor ENGINE_FOLDER STEP ARGUMENT...
# Runs one step in the editor, keeps its output in .godot/STEP.log, and ends the script if it fails.
run_editor() {
    local engine=$1
    local step=$2
    shift 2
    local log=.godot/$step.log
    if ! "$engine/godot" --headless "$@" >"$log" 2>&1; then
        tail -n 10 "$log" >&2
        die "the $step failed (whole log: $log)"
    fi
    check_log "$log"
}

# import_project ENGINE_FOLDER
# Imports the project's assets, which the editor needs before it can open or export the project.
import_project() {
    local engine=$1
    # An import that discovers the extension by itself aborts on exit.
    echo res://godot/zappy.gdextension >.godot/extension_list.cfg

    # The export presets name this file. It is a copy, since a snap may not follow a link into ~/.cache.
    if [[ -L .godot/template ]] || ! cmp -s "$engine/template" .godot/template; then
        rm -f .godot/template
        cp "$engine/template" .godot/template
    fi
    run_editor "$engine" import --import
}
