#!/usr/bin/env bash
# test-setup.sh [PART OF A NAME]
# Tests how `make` gets the engine and system packages, builds and installs, on other people's machines.
#
# Each function test_* in scripts/setup-tests is one case. It gets a pretend machine of its own, with
# stand-ins for Godot, cargo, sudo and the rest, so no case uses the network or changes this system.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
source scripts/setup-tests/machine.sh
source scripts/setup-tests/stand-ins.sh
source scripts/setup-tests/engine.sh
source scripts/setup-tests/debian.sh
source scripts/setup-tests/packages.sh
source scripts/setup-tests/make.sh

name_filter=${1:-}
need bsdutils:script curl:curl unzip:unzip zip:zip
if can_test_debian; then
    need patchelf:patchelf build-essential:cc
fi
use_scratch_home
make_basic_tools
make_official_release

passed=0
failed=0
skipped=0
for name in $(compgen -A function test_); do
    if [[ $name != *"$name_filter"* ]]; then
        continue
    fi
    if [[ $name == test_debian_* ]] && ! can_test_debian; then
        skipped=$((skipped + 1))
        continue
    fi

    # Inside an `if`, bash would go on after a failed command of the case.
    set +e
    (
        set -e
        make_machine "$name"
        "$name"
    )
    status=$?
    set -e

    if ((status == 0)); then
        passed=$((passed + 1))
    else
        say "FAILED: $name"
        failed=$((failed + 1))
    fi
done

echo "set-up: $passed passed, $failed failed, $skipped skipped"
((passed > 0 && failed == 0))
