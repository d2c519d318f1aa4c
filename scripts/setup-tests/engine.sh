# shellcheck shell=bash disable=SC2154 # machine.sh sets the variables that describe the machine
# Cases for an editor that is installed, for the official release, and for the cache.

test_the_official_release_is_downloaded_once() {
    succeeds godot/engine.sh
    expect_official_engine
    succeeds GODOT_RELEASES=file:///nowhere godot/engine.sh
    expect_official_engine
    expect_silence
}

test_a_damaged_download_is_refused_and_not_kept() {
    local mirror=$scratch/damaged-releases
    cp -R "$scratch/releases" "$mirror"
    echo damage >>"$mirror/4.6.3-stable/Godot_v4.6.3-stable_linux.x86_64.zip"
    fails "GODOT_RELEASES=file://$mirror" godot/engine.sh
    expect_said "does not match its published sum"
    expect_equal "$(ls "$cache")" lock
}

test_the_last_source_to_fail_says_what_to_do() {
    fails GODOT_RELEASES=file:///nowhere godot/engine.sh
    expect_said "could not download"
    expect_said "make GODOT=/path/to/godot"
}

test_a_half_finished_cache_is_repaired() {
    succeeds godot/engine.sh
    truncate --size 0 "$cache"/official-*/*
    mkdir "$cache/work.killed"
    touch --date '2 days ago' "$cache/work.killed"
    succeeds godot/engine.sh
    expect_official_engine
    expect ! -e "$cache/work.killed"
}

test_two_builds_at_once_download_once() {
    run_two_at_once
    expect_official_engine
    expect_equal "$(grep -c Downloading "$machine/said")" 2
}

test_a_cache_that_cannot_be_made_is_named() {
    fails "XDG_CACHE_HOME=$machine/os-release" godot/engine.sh
    expect_said "Set XDG_CACHE_HOME"
}

test_an_editor_on_the_path_is_taken_with_its_own_template() {
    write_godot "$bin/godot" 4.6.1.stable.arch_linux.0123abc
    write_template "$home/.local/share/godot" 4.6.1
    succeeds godot/engine.sh
    expect_engine 4.6.1.stable.arch_linux.0123abc "own template"
    expect_silence
}

test_an_editor_with_no_template_gets_the_official_one() {
    write_godot "$bin/godot4" 4.6.3.stable.fedora
    succeeds godot/engine.sh
    expect_engine 4.6.3.stable.fedora "x86_64 template"
}

test_an_editor_whose_template_cannot_be_had_is_passed_over() {
    write_godot "$bin/godot" 4.6.1.stable.fedora
    succeeds godot/engine.sh
    expect_said "Passing over $bin/godot"
    expect_official_engine
}

test_a_snap_is_called_by_the_name_of_its_link() {
    write_godot "$machine/snaps/godot" 4.6.3.stable.snap
    write_script "$machine/snap" <<<"exec \"$machine/snaps/\${0##*/}\" \"\$@\""
    ln -s "$machine/snap" "$bin/godot"
    succeeds godot/engine.sh
    expect_engine 4.6.3.stable.snap "x86_64 template"
}

test_a_flatpak_is_found_with_its_template() {
    write_godot "$machine/flatpak/exports/bin/org.godotengine.Godot" 4.6.stable.flathub
    write_template "$home/.var/app/org.godotengine.Godot/data/godot" 4.6
    succeeds godot/engine.sh
    expect_engine 4.6.stable.flathub "own template"
}

test_an_editor_that_cannot_see_the_project_is_passed_over() {
    write_script "$bin/godot" <<<'[[ $* != *--path* ]] && echo 4.6.3.stable.snap'
    succeeds godot/engine.sh
    expect_said "a sandbox hides"
    expect_official_engine
}

# expect_build_passed_over BUILD_NAME REASON
expect_build_passed_over() {
    write_godot "$bin/godot" "$1"
    succeeds godot/engine.sh
    expect_said "$2"
    expect_official_engine
}

test_an_unsuitable_build_is_passed_over_with_its_reason() {
    expect_build_passed_over 3.5.2.stable.debian "is Godot 3.5.2, not Godot 4.6"
    expect_build_passed_over 4.7.stable.official "is Godot 4.7, not Godot 4.6"
    expect_build_passed_over 4.60.stable.official "is Godot 4.60, not Godot 4.6"
    expect_build_passed_over 4.6.3.stable.mono.official ".NET build"
    expect_build_passed_over 4.6.3.stable.double.custom_build "double-precision"
    expect_build_passed_over 4.6.rc1.official "preview"
    expect_build_passed_over "Waiting for Godot" "does not run as a Godot editor"
}

test_an_old_editor_does_not_hide_one_later_on_the_path() {
    write_godot "$bin/godot" 3.5.2.stable.debian
    write_godot "$home/bin/godot" 4.6.3.stable.own
    succeeds "PATH=$bin:$home/bin:$scratch/tools" godot/engine.sh
    expect_engine 4.6.3.stable.own "x86_64 template"
}

test_the_godot_variable_comes_first_and_may_name_a_later_version() {
    write_godot "$bin/godot" 4.6.3.stable.fedora
    write_godot "$home/next" 4.10.stable.official
    write_template "$machine/share/godot" 4.10
    succeeds 'GODOT=~/next' godot/engine.sh
    expect_said "although the project is tested with 4.6"
    expect_engine 4.10.stable.official "own template"
}

test_a_wrong_godot_variable_is_passed_over_with_its_reason() {
    write_godot "$home/old" 4.5.1.stable.official
    succeeds "GODOT=$home/old" godot/engine.sh
    expect_said "is Godot 4.5.1, not Godot 4.6"
    expect_official_engine

    succeeds "GODOT=$home/missing" godot/engine.sh
    expect_said "does not exist"

    write_godot "$home/Godot.exe" 4.6.3.stable.official
    succeeds "GODOT=$home/Godot.exe" godot/engine.sh
    expect_said "WSL needs Godot for Linux"
}

test_the_source_variable_skips_what_is_installed() {
    write_godot "$bin/godot" 4.6.3.stable.fedora
    succeeds GODOT_SOURCE=official godot/engine.sh
    expect_official_engine

    succeeds GODOT_SOURCE=debian godot/engine.sh
    expect_said "need apt"
    expect_official_engine

    fails GODOT_SOURCE=fedora godot/engine.sh
    expect_said "must be debian or official"
}

test_an_application_of_macos_is_found_with_its_template() {
    become_macos
    write_godot "$home/Applications/Godot.app/Contents/MacOS/Godot" 4.6.2.stable.official
    write_template "$home/Library/Application Support/Godot" 4.6.2 macos.zip
    succeeds godot/engine.sh
    expect_engine 4.6.2.stable.official "own template"
}
