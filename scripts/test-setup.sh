#!/usr/bin/env bash
# Tests how the engine is found and fetched, against a stand-in for Godot's releases.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
need curl:curl unzip:unzip python3:python3
use_scratch_home
export XDG_CACHE_HOME=$scratch/cache GODOT_RELEASES=file://$scratch/releases
unset GODOT GODOT_SOURCE

fake_godot() {
    printf '#!/bin/sh\necho %s.stable.official.0123abc\n' "$2" >"$1"
    chmod +x "$1"
}

refuses() {
    local cause=$1
    shift
    ! "$@" >"$scratch/said" 2>&1 || die "expected a refusal: $*"
    grep -q "$cause" "$scratch/said" || die "expected '$cause' in: $(cat "$scratch/said")"
}

arch=$(uname -m | sed s/aarch64/arm64/)
editor=Godot_v4.6.3-stable_linux.$arch
release=$scratch/releases/4.6.3-stable
mkdir -p "$release/templates" "$scratch/bin"
(
    cd "$release"
    fake_godot "$editor" 4.6.3
    echo template >"templates/linux_release.$arch"
    python3 -m zipfile -c "$editor.zip" "$editor"
    python3 -m zipfile -c Godot_v4.6.3-stable_export_templates.tpz templates
    sha512sum -- *.zip *.tpz >SHA512-SUMS.txt
)

engine=$(GODOT_SOURCE=official godot/engine.sh 2>/dev/null)
[[ $("$engine/godot" --version) == 4.6.3* && $(cat "$engine/template") == template ]] || die "the release was not unpacked"

fake_godot "$scratch/bin/godot" 4.6.3
engine=$(PATH=$scratch/bin:$PATH godot/engine.sh 2>/dev/null)
[[ $engine/godot -ef $scratch/bin/godot && -s $engine/template ]] || die "the Godot on the PATH was not taken"

fake_godot "$scratch/old" 4.5.1
GODOT=$scratch/old refuses "not Godot 4.6" godot/engine.sh

rm -r "$XDG_CACHE_HOME"
echo tampered >>"$release/$editor.zip"
GODOT_SOURCE=official refuses "could not download" godot/engine.sh

echo "set-up: 4 passed, 0 failed"
