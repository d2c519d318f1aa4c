#!/usr/bin/env bash
# installed.sh EDITOR [--allow-later]
# The source of the engine that takes an editor which is on this machine, and finds its export template.
set -euo pipefail
cd "$(dirname "$0")/../.."
source godot/sources/common.sh
source godot/sources/download.sh

editor=$1
option=${2:-}

# Prints the full path of the editor's program.
# Links are not followed: a snap is a link to one launcher, which goes by the name that it is called by.
locate_program() {
    local path=$editor
    if [[ $editor != */* ]] && have "$editor"; then
        path=$(command -v "$editor")
    fi
    editor_program "$(absolute_path "$path")"
}

# Ends the script unless this build of Godot can export the project.
check_build() {
    case $build in
    *.mono.*) die "$editor is the .NET build of Godot, and the standard build is needed." ;;
    *.double.*) die "$editor is a double-precision build of Godot, and the standard build is needed." ;;
    *.stable.*) ;;
    *) die "$editor is a preview of Godot ($build), and a stable release is needed." ;;
    esac

    if is_tested_series "$build"; then
        return
    fi
    if [[ $option == --allow-later ]] && version_is_at_least "$version" "$GODOT_SERIES"; then
        say "Using Godot $version as asked, although the project is tested with $GODOT_SERIES."
        return
    fi
    die "$editor is Godot $version, not Godot $GODOT_SERIES."
}

# Prints each folder where Godot, a Flatpak, a snap, macOS or a distribution keeps Godot's data.
data_folders() {
    printf '%s\n' \
        "${XDG_DATA_HOME:-$HOME/.local/share}/godot" \
        "$HOME/.var/app/org.godotengine.Godot/data/godot" \
        "$HOME"/snap/godot*/current/.local/share/godot \
        "$HOME/Library/Application Support/Godot"
    tr : '\n' <<<"${XDG_DATA_DIRS:-/usr/local/share:/usr/share}" | sed 's|/*$|/godot|'
}

# Prints the export template of this version, or nothing if it is not installed.
installed_template() {
    local data_folder template
    while IFS= read -r data_folder; do
        template=$data_folder/export_templates/$version.stable/$TEMPLATE_NAME
        if [[ -s $template ]]; then
            echo "$template"
            return
        fi
    done <<<"$(data_folders)"
}

download_template_if_needed() {
    if [[ -s $template ]]; then
        return
    fi
    say "Godot $version has no export template here. They come in one archive, of over 1 GB."
    local archive=Godot_v$version-stable_export_templates.tpz
    use_work_folder
    download_archive "$version" "$archive" "$work"
    unzip -q "$work/$archive" "templates/$TEMPLATE_NAME" -d "$work"
    mkdir -p "$(dirname "$template")"
    mv "$work/templates/$TEMPLATE_NAME" "$template"
}

# Fills the engine's folder. Each file moves into place whole, since another build may be using it.
write_engine_folder() {
    use_work_folder
    # A link would call the editor by another name, so this is a script.
    printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$program" >"$work/godot"
    chmod +x "$work/godot"
    ln -s "$template" "$work/template"
    mkdir -p "$folder"
    mv -f "$work/godot" "$work/template" "$folder"
}

program=$(locate_program)
if [[ ! -e $program ]]; then
    die "$editor does not exist."
fi
if [[ $program == *.exe ]]; then
    die "$editor is Godot for Windows, and WSL needs Godot for Linux."
fi
if ! build=$(build_name "$program"); then
    die "$editor does not run as a Godot editor here, or a sandbox hides $PWD from it."
fi
version=${build%%.stable*}
check_build

template=$(installed_template)
if [[ -z $template ]]; then
    template=$(downloaded_template "$version")
    with_lock "$CACHE_LOCK" download_template_if_needed
fi

checksum=$(cksum <<<"$program $template" | cut -d ' ' -f 1)
folder=$CACHE/installed-$checksum
write_engine_folder
echo "$folder"
