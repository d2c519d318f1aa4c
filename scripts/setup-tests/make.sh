# shellcheck shell=bash disable=SC2154 # machine.sh sets the variables that describe the machine
# Cases that run the targets of the Makefile, from the build to the install.

# Checks that the new extension lies where godot/zappy.gdextension looks for it on a system.
expect_extension() {
    local system=$1
    local path
    path=$(sed -n "s|^$system = \"res://\(.*\)\"|\1|p" godot/zappy.gdextension)
    expect_equal "$(cat "$checkout/$path")" "new extension"
}

# expect_export PROGRAM TEXT
expect_export() {
    expect_equal "$(cat "$checkout/dist/$1")" "$2"
    expect -x "$checkout/dist/zappy_gui"
}

# Installs and uninstalls, and checks what each leaves.
# expect_install_and_uninstall PROGRAM
expect_install_and_uninstall() {
    local prefix="$home/my apps"
    succeeds make install 'PREFIX=~/my apps/'
    expect -x "$prefix/bin/zappy_gui"
    expect -e "$prefix/lib/zappy_gui/$1"
    expect -e "$prefix/share/man/man1/zappy_gui-record.1"
    expect_equal "$(cat "$prefix/share/zsh/site-functions/_zappy_gui")" "completions for zsh"

    succeeds make uninstall "PREFIX=$prefix"
    expect_equal "$(find "$prefix" ! -type d)" ""
}

test_make_on_x86_64() {
    write_cargo 1.94.0 libviewer.so
    succeeds make
    expect_extension linux
    expect_export zappy_gui.x86_64 "Linux x86_64: x86_64 template"
    expect_install_and_uninstall zappy_gui.x86_64
}

test_make_on_arm() {
    set_system Linux aarch64
    write_cargo 1.94.0 libviewer.so
    write_script "$bin/mksquashfs" <<<"cp \"\$1/AppRun\" \"\$2\""
    succeeds make package
    expect_export zappy_gui.arm64 "Linux arm64: arm64 template"
    expect -s "$checkout/$(release_name)-linux-aarch64.tar.gz"
    expect -s "$checkout/$(release_name)-linux-aarch64-command.tar.gz"
    expect -x "$checkout/$(release_name)-aarch64.AppImage"
    expect_install_and_uninstall zappy_gui.arm64
}

test_make_on_macos() {
    become_macos
    write_cargo 1.94.0 libviewer.dylib
    succeeds make run package
    expect_extension macos
    expect_export Zappy.app "macOS: macos template"
    expect -s "$checkout/$(release_name)-macos-arm64.tar.gz"
    expect -s "$checkout/$(release_name)-macos-arm64-command.tar.gz"
    expect_install_and_uninstall Zappy.app
}

test_make_names_a_system_that_it_cannot_build_for() {
    set_system MINGW64_NT-10.0 x86_64
    fails make
    expect_said "run it inside WSL"

    set_system Linux armv7l
    fails make
    expect_said "this one is armv7l"
}

test_make_follows_cargo_to_another_target_folder() {
    write_cargo 1.94.0 libviewer.so
    mkdir -p "$checkout/rust/target/release"
    echo "old extension" >"$checkout/rust/target/release/libviewer.so"
    succeeds "CARGO_TARGET_DIR=$home/cargo target" make
    expect_extension linux
    expect_export zappy_gui.x86_64 "Linux x86_64: x86_64 template"

    succeeds CARGO_BUILD_TARGET=x86_64-unknown-linux-gnu make re
    expect_extension linux
}

test_make_hides_a_target_folder_in_the_checkout_from_godot() {
    write_cargo 1.94.0 libviewer.so
    succeeds CARGO_TARGET_DIR=target make
    expect -e "$checkout/target/.gdignore"
}

test_make_names_a_missing_or_old_rust() {
    fails make
    expect_said "Install or update it with rustup"

    write_cargo 1.75.0 libviewer.so
    fails make
    expect_said "this is Rust 1.75.0"
}

test_make_adds_the_browsers_target_with_rustup() {
    write_cargo 1.94.0 libviewer.so
    rm -r "$machine/wasm"
    fails make
    expect_said "rustup target add wasm32-unknown-unknown"

    write_script "$bin/rustup" <<<"[[ \$* == 'target add wasm32-unknown-unknown' ]] && mkdir '$machine/wasm'"
    succeeds make
}

test_make_fetches_a_rust_for_the_browser_when_rustup_cannot() {
    write_cargo 1.94.0 libviewer.so
    rm -r "$machine/wasm"
    write_script "$bin/rustup" <<<"exit 1"
    write_script "$machine/fetched cargo" <<<"touch '$machine/page built'"
    write_script "$bin/micromamba" <<SCRIPT
while [[ \$1 != --prefix ]]; do shift; done
mkdir -p "\$2/bin"
cp "$machine/fetched cargo" "\$2/bin/cargo"
SCRIPT
    succeeds make
    expect -e "$machine/page built"

    rm "$bin/micromamba"
    succeeds make re
}

test_make_builds_again_only_after_a_change() {
    write_cargo 1.100.0 libviewer.so
    succeeds "CDPATH=." make
    succeeds make --question

    touch --date '1 minute' "$checkout/assets/my notes.txt"
    fails make --question
    succeeds make
}

test_make_shows_why_an_export_failed_and_tries_again() {
    write_cargo 1.94.0 libviewer.so
    write_script "$bin/godot" <<'SCRIPT'
case $* in
*--version) echo 4.6.3.stable.official ;;
*--export-release*) echo "No space left on device" && exit 1 ;;
esac
SCRIPT
    fails make
    expect_said "No space left on device"
    fails make --question
}

test_make_twice_at_once_runs_one_editor_at_a_time() {
    write_cargo 1.94.0 libviewer.so
    write_godot "$machine/godot" 4.6.3.stable.official
    write_script "$bin/godot" <<SCRIPT
if [[ \$* == *--import ]]; then
    mkdir .godot/in-use || exit 1
    sleep 0.3
    rm -r .godot/in-use
fi
exec "$machine/godot" "\$@"
SCRIPT
    succeeds scripts/build.sh
    on_machine scripts/export.sh </dev/null 2>/dev/null &
    local first=$!
    succeeds scripts/export.sh
    wait "$first"
    expect_export zappy_gui.x86_64 "Linux x86_64: x86_64 template"
}

test_make_uninstall_never_deletes_a_checkout() {
    mkdir -p "$home/lib/zappy_gui"
    cp Cargo.toml "$home/lib/zappy_gui"
    fails make uninstall "PREFIX=$home"
    expect_said "holds source code"
    expect -e "$home/lib/zappy_gui/Cargo.toml"
}
