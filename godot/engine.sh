#!/usr/bin/env bash
# Finds or fetches Godot 4.6+, and prints the folder that then holds:
#   godot      the editor
#   template   the release export template
# In order: $GODOT, a Godot on the PATH, Debian's packages, the official release.
# GODOT_SOURCE=debian|official skips to that source; GODOT_RELEASES moves the official one.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

PINNED=4.6.3
DEBIAN_SUITE=forky
RELEASES=${GODOT_RELEASES:-https://github.com/godotengine/godot/releases/download}
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/zappy_gui/engine
ARCH=$(uname -m | sed s/aarch64/arm64/)

# Prints such as 4.6.3.stable, and fails for anything older than 4.6.
version_of() {
    local version
    version=$("$1" --version 2>/dev/null | grep -oE '^[0-9]+(\.[0-9]+)+\.[a-z]+[0-9]*' | tail -n 1) || return 1
    [[ $(printf '4.6\n%s\n' "$version" | sort -V | head -n 1) == 4.6 ]] && echo "$version"
}

# Unpacks one member of a release's archive to a file, checked against the published sums.
download() {
    local tag=$1 archive=$2 member=$3 target=$4 scratch
    need curl:curl unzip:unzip
    scratch=$(mktemp -d "$CACHE/download.XXXXXX")
    say "Downloading $archive"
    if ! curl -fL --progress-bar -o "$scratch/$archive" "$RELEASES/$tag/$archive" ||
        ! curl -fsSL -o "$scratch/sums" "$RELEASES/$tag/SHA512-SUMS.txt" ||
        ! (cd "$scratch" && grep -F " $archive" sums | sha512sum --check --quiet >&2); then
        rm -r "$scratch"
        die "could not download $archive whole. Install Godot 4.6 and set GODOT to it."
    fi
    unzip -p "$scratch/$archive" "$member" >"$scratch/member"
    chmod +x "$scratch/member"
    mv "$scratch/member" "$target"
    rm -r "$scratch"
}

# The editor is in place: add its template, from where Godot keeps them or else from its release.
add_template() {
    local home=$1 version=$2 data tag=${2%.*}-${2##*.}
    [[ -e $home/template ]] && return
    for data in "${XDG_DATA_HOME:-$HOME/.local/share}" /usr/share; do
        data=$data/godot/export_templates/$version/linux_release.$ARCH
        [[ -e $data ]] && ln -sf "$data" "$home/template" && return
    done
    download "$tag" "Godot_v${tag}_export_templates.tpz" "templates/linux_release.$ARCH" "$home/template"
}

from_installed() {
    local editor version home
    editor=$(realpath "$(command -v "$1")")
    version=$(version_of "$editor")
    home=$CACHE/installed-$(cksum <<<"$editor $version" | cut -d' ' -f1)
    mkdir -p "$home"
    ln -sf "$editor" "$home/godot"
    add_template "$home" "$version"
    echo "$home"
}

from_official() {
    local home=$CACHE/official-$PINNED name=Godot_v$PINNED-stable_linux.$ARCH
    mkdir -p "$home"
    [[ -e $home/godot ]] || download "$PINNED-stable" "$name.zip" "$name" "$home/godot"
    add_template "$home" "$PINNED.stable"
    echo "$home"
}

# Unpacks the packages and all they depend on into a private folder, leaving the system alone.
unpack_debian() {
    local home=$1 mirror package apt=$1/apt
    # shellcheck disable=SC2016 # apt's own placeholder
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | head -n 1)
    [[ -n $mirror ]] || die "apt lists no Debian mirror. Install Godot 4.6 and set GODOT to it."
    mkdir -p "$apt"/{empty,lists/partial,cache/archives/partial}
    : >"$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $DEBIAN_SUITE main" >"$apt/sources.list"
    local private=(apt-get -qq -y -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/empty"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "Dir::State::status=$apt/status"
        -o APT::Install-Recommends=false -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
    say "Fetching Godot from Debian $DEBIAN_SUITE into $home"
    "${private[@]}" update >&2
    "${private[@]}" install --download-only godot godot-template-release >&2
    for package in "$apt"/cache/archives/*.deb; do dpkg-deb -x "$package" "$home/root"; done
    rm -r "$apt"
}

# Gives a program that suite's loader and only the libraries it links, so the GL driver stays the system's.
relink() {
    local program=$1 target=$2 home=$3 loader libraries
    loader=$(find "$home/root/usr/lib" -type f -name 'ld-linux*' -print -quit)
    libraries=$(dirname "$loader")
    "$loader" --library-path "$libraries:$libraries/pulseaudio" --list "$program" |
        awk '$3 ~ /^\// && $1 !~ /ld-linux/ { print $3 }' | xargs cp -L -t "$home/lib"
    cp -L "$libraries"/lib{dl.so.2,pthread.so.0,rt.so.1} "$home/lib"
    cp -L "$loader" "$home/loader"
    cp -L "$program" "$target.new"
    patchelf --set-interpreter "$home/loader" "$target.new"
    patchelf --force-rpath --set-rpath "$home/lib" "$target.new"
    mv "$target.new" "$target"
}

from_debian() {
    local home=$CACHE/debian-$DEBIAN_SUITE notice
    if [[ ! -e $home/godot ]]; then
        need patchelf:patchelf
        rm -rf "$home"
        mkdir -p "$home/lib"
        unpack_debian "$home"
        relink "$home/root/usr/bin/godot-template-release" "$home/template" "$home"
        relink "$home/root/usr/bin/godot" "$home/editor" "$home"
        # libpulse's own RUNPATH would hide the program's rpath.
        find "$home/lib" -name 'libpulse*' -exec patchelf --remove-rpath {} \;
        mkdir "$home/licenses"
        for notice in "$home"/root/usr/share/doc/*/copyright; do
            cp "$notice" "$home/licenses/$(basename "$(dirname "$notice")").txt"
        done
        rm -r "$home/root"
        version_of "$home/editor" >/dev/null || die "Debian's Godot does not run here. Install Godot 4.6 and set GODOT to it."
        mv "$home/editor" "$home/godot"
    fi
    echo "$home"
}

mkdir -p "$CACHE"
if [[ -n ${GODOT:-} ]]; then
    version_of "$GODOT" >/dev/null || die "GODOT=$GODOT is not Godot 4.6 or later"
    from_installed "$GODOT"
    exit
fi
if [[ -z ${GODOT_SOURCE:-} ]]; then
    for name in godot godot4; do
        if version_of "$name" >/dev/null; then
            from_installed "$name"
            exit
        fi
    done
    GODOT_SOURCE=official
    grep -qsx 'ID=debian' /etc/os-release && GODOT_SOURCE=debian
fi
case $GODOT_SOURCE in
debian) from_debian ;;
official) from_official ;;
*) die "GODOT_SOURCE must be debian or official" ;;
esac
