# shellcheck shell=bash disable=SC2154 # machine.sh sets the variables that describe the machine
# Stand-ins for Godot, its official release, and cargo.

# write_godot FILE BUILD_NAME
# Writes an editor that tells its version, and that exports by naming the preset and the template.
write_godot() {
    write_script "$1" <<SCRIPT
case \$* in
*--version) echo $2 ;;
*--export-release*)
    grep -qxF "name=\"\$3\"" export_presets.cfg || exit 1
    echo "\$3: \$(cat .godot/template)" >"\$4"
    ;;
esac
SCRIPT
}

# Writes an export template where an editor of that version would install it.
# write_template DATA_FOLDER VERSION [NAME]
write_template() {
    local folder=$1/export_templates/$2.stable
    mkdir -p "$folder"
    echo "own template" >"$folder/${3:-linux_release.x86_64}"
}

# Makes a folder like Godot's release 4.6.3, for all the systems.
make_official_release() {
    mkdir -p "$scratch/releases/4.6.3-stable/templates"
    (
        cd "$scratch/releases/4.6.3-stable" || exit
        local architecture editor
        for architecture in x86_64 arm64; do
            editor=Godot_v4.6.3-stable_linux.$architecture
            write_godot "$editor" "4.6.3.stable.official.$architecture"
            zip -q "$editor.zip" "$editor"
            echo "$architecture template" >"templates/linux_release.$architecture"
        done

        write_godot Godot.app/Contents/MacOS/Godot 4.6.3.stable.official.macos
        zip -qr Godot_v4.6.3-stable_macos.universal.zip Godot.app
        echo "macos template" >templates/macos.zip

        zip -qr Godot_v4.6.3-stable_export_templates.tpz templates
        sha512sum -- *.zip *.tpz >SHA512-SUMS.txt
    )
}

# Checks that the last result is the folder of a certain editor and template.
# expect_engine BUILD_NAME TEMPLATE_TEXT
expect_engine() {
    expect_equal "$(on_machine "$result/godot" --version)" "$1"
    expect_equal "$(cat "$result/template")" "$2"
}

# Checks that the last result is the folder of the official release for x86-64 Linux.
expect_official_engine() {
    expect_engine 4.6.3.stable.official.x86_64 "x86_64 template"
}

# write_cargo VERSION LIBRARY_NAME
# Writes a cargo that builds where the real one would, and reports its files in the same JSON.
write_cargo() {
    write_script "$bin/cc" </dev/null
    # This Rust has the browser's target for as long as that folder is there.
    mkdir -p "$machine/wasm"
    write_script "$bin/rustc" <<<"echo '$machine/wasm'"
    write_script "$machine/command" <<'SCRIPT'
case $1 in
manual) mkdir -p "$2" && touch "$2/zappy_gui.1" "$2/zappy_gui-record.1" ;;
completions) echo "completions for $2" ;;
esac
SCRIPT
    write_script "$bin/cargo" <<SCRIPT
case \$1 in
--version) echo "cargo $1 (0123abc 2026-01-01)" ;;
tree) echo "adder v1.0.0 MIT" ;;
build)
    folder=\${CARGO_TARGET_DIR:-rust/target}/\${CARGO_BUILD_TARGET:-}/release
    mkdir -p "\$folder"
    folder=\$(cd "\$folder" && pwd)
    cp "$machine/command" "\$folder/zappy_gui"
    echo "new extension" >"\$folder/$2"
    if [[ \$* == *"--example appimage"* ]]; then
        mkdir -p "\$folder/examples"
        echo "a runtime" >"\$folder/examples/appimage"
        echo '{"executable":"'"\$folder"'/examples/appimage","fresh":false}'
    fi
    echo '{"filenames":["'"\$folder/$2"'"],"executable":null,"fresh":false}'
    echo '{"filenames":["'"\$folder"'/zappy_gui"],"executable":"'"\$folder"'/zappy_gui","fresh":false}'
    ;;
esac
SCRIPT
    mkdir -p "$home/.cargo/registry/src/index/adder-1.0.0"
    echo "adder's licence" >"$home/.cargo/registry/src/index/adder-1.0.0/LICENSE"
}
