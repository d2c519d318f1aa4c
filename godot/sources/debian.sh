#!/usr/bin/env bash
# The source of the engine that unpacks Debian's packages into the cache, without installing them.
#
# They come from a newer Debian than the user's and need its C library, so the folder also holds:
#   lib        the shared libraries that the editor and the template link
#   loader     that Debian's dynamic loader, the program that loads those libraries
#   licenses   the licences of the packages
set -euo pipefail
cd "$(dirname "$0")/../.."
source godot/sources/common.sh
source godot/sources/private-apt.sh

SUITE=forky
folder=$CACHE/debian-$SUITE

# Points the private apt at the first of the system's sources that has Godot.
choose_mirror() {
    local mirror
    for mirror in $(possible_mirrors); do
        configure_private_apt "$work/apt" "$mirror" "$SUITE"
        # A source that is not Debian's is expected to fail, so its errors are shown only if all fail.
        if private_apt apt-get -qq update >>"$work/update.log" 2>&1 && offered_version godot >/dev/null; then
            return
        fi
    done
    if [[ -e $work/update.log ]]; then
        grep '^[EW]:' "$work/update.log" >&2 || true
    fi
    die "none of apt's sources is a mirror of Debian $SUITE that can be reached."
}

# A mirror keeps only Debian's latest upload, so the version cannot be chosen, only checked.
check_offered_versions() {
    local editor_version template_version
    editor_version=$(offered_version godot)
    template_version=$(offered_version godot-template-release || echo none)
    # Debian may write a number and a colon before a version, which only affects its own ordering.
    if ! is_tested_series "${editor_version#*:}"; then
        die "Debian $SUITE has Godot $editor_version, not Godot $GODOT_SERIES."
    fi
    if [[ $template_version != "$editor_version" ]]; then
        die "Debian $SUITE has Godot $editor_version, but its export template is $template_version."
    fi
}

# Unpacks the editor, the template and all that they depend on into $work/root.
unpack_packages() {
    private_apt apt-get -qq -y install --download-only godot godot-template-release >&2
    local package
    for package in "$work"/apt/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$work/root"
    done
}

# Keeps the loader, and only the libraries that the programs link, so the GL driver stays the system's.
keep_libraries() {
    local loader libraries
    loader=$(find "$work/root/usr/lib" -type f -name 'ld-linux*' -print -quit)
    libraries=$(dirname "$loader")
    cp "$loader" "$folder/loader"

    # The loader lists each library as "NAME => PATH (ADDRESS)". Its own line does not start with "lib".
    local program library
    for program in godot godot-template-release; do
        "$loader" --library-path "$libraries:$libraries/pulseaudio" --list "$work/root/usr/bin/$program"
    done | sed -n 's/^[[:space:]]*lib[^ ]* => \(.*\) (0x.*/\1/p' | sort -u >"$work/linked"
    while IFS= read -r library; do
        cp -L "$library" "$folder/lib"
    done <"$work/linked"

    # The system's GL driver may ask for these parts of the C library, which must match the rest of it.
    cp -L "$libraries"/lib{dl.so.2,pthread.so.0,rt.so.1} "$folder/lib"
    # libpulse's own search path would hide the program's.
    find "$folder/lib" -name 'libpulse*' -exec patchelf --remove-rpath {} \;
}

keep_licenses() {
    local notice package
    for notice in "$work"/root/usr/share/doc/*/copyright; do
        package=$(basename "$(dirname "$notice")")
        cp "$notice" "$folder/licenses/$package.txt"
    done
}

# keep_program NAME_IN_DEBIAN NAME
# Makes a program use the kept loader and libraries, and moves it into the engine's folder.
keep_program() {
    local program=$work/root/usr/bin/$1
    local name=$2
    cp -L "$program" "$work/$name"
    patchelf --set-interpreter "$folder/loader" "$work/$name"
    patchelf --force-rpath --set-rpath "$folder/lib" "$work/$name"
    mv "$work/$name" "$folder/$name"
}

fetch_if_needed() {
    if [[ -s $folder/template ]] && editor_works "$folder/godot"; then
        return
    fi
    if ! have apt-get || [[ ! -e $DEBIAN_KEYRING ]]; then
        die "Debian's packages need apt and Debian's keys, which this system lacks."
    fi

    say "Fetching Godot from Debian $SUITE into $folder"
    use_work_folder
    choose_mirror
    check_offered_versions
    need patchelf:patchelf
    unpack_packages

    rm -rf "$folder"
    mkdir -p "$folder/lib" "$folder/licenses"
    keep_libraries
    keep_licenses
    keep_program godot-template-release template
    # The editor comes last, so a folder whose editor works is whole.
    keep_program godot godot
    if ! editor_works "$folder/godot"; then
        die "Debian's Godot does not run here."
    fi
}

with_lock "$CACHE_LOCK" fetch_if_needed
echo "$folder"
