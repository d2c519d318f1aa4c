# shellcheck shell=bash disable=SC2154 # $scratch is made by use_scratch_home
# A pretend machine for one case, and the checks of what a command did on it.

# The commands that both Linux and macOS have. A script that uses another one fails its cases.
BASIC_TOOLS=(
    awk basename bash cat chmod cksum cmp cp curl cut dd dirname env find grep id ln make mkdir mktemp mv
    rm sed sh sleep sort tail tar touch tr unzip gzip
)

make_basic_tools() {
    mkdir "$scratch/tools"
    local tool
    for tool in "${BASIC_TOOLS[@]}"; do
        ln -s "$(command -v "$tool")" "$scratch/tools"
    done
}

# Makes an x86-64 Ubuntu with no Godot, and a checkout on it. Every path there has a space in it.
make_machine() {
    local name=$1
    machine="$scratch/$name machine"
    home=$machine/home
    checkout=$home/zappy_gui
    bin=$machine/bin
    # shellcheck disable=SC2034 # the cases use it
    cache=$home/.cache/zappy_gui/engine
    mkdir -p "$bin" "$checkout"/{assets,docs,examples,rust,scenes,web}
    cp -R Makefile Cargo.* project.godot export_presets.cfg godot scripts ./*.md LICENSE "$checkout"
    cp assets/icon.svg "$checkout/assets"

    environment=(
        "HOME=$home"
        "PATH=$bin:$scratch/tools"
        "GODOT_RELEASES=file://$scratch/releases"
        "ZAPPY_OS_RELEASE=$machine/os-release"
        "XDG_DATA_DIRS=$machine/share"
        "FLATPAK_SYSTEM_DIR=$machine/flatpak"
    )
    lend_tools flock sha512sum
    set_system Linux x86_64
    set_distribution ubuntu debian
}

# Gives the machine some of the real commands of this one.
lend_tools() {
    local tool
    for tool in "$@"; do
        ln -s "$(command -v "$tool")" "$bin"
    done
}

# Writes standard input to a bash script. It replaces a lent tool of that name, and never writes through it.
write_script() {
    local file=$1
    mkdir -p "$(dirname "$file")"
    rm -f "$file"
    echo '#!/usr/bin/env bash' >"$file"
    cat >>"$file"
    chmod +x "$file"
}

# set_system KERNEL PROCESSOR
set_system() {
    write_script "$bin/uname" <<<"if [[ \$1 == -s ]]; then echo $1; else echo $2; fi"
}

# set_distribution ID [ID_LIKE]
set_distribution() {
    printf 'ID=%s\nID_LIKE="%s"\n' "$1" "${2:-}" >"$machine/os-release"
}

# Turns the machine into a Mac, which has no flock and has shasum in place of sha512sum.
become_macos() {
    set_system Darwin arm64
    rm "$bin/flock" "$bin/sha512sum"
    write_script "$bin/shasum" <<<"[[ \$* == '-a 512' ]] && $(command -v sha512sum)"
    write_script "$bin/xcode-select" <<<'echo /Library/Developer/CommandLineTools'
}

# on_machine [VARIABLE=VALUE]... COMMAND...
# Runs a command in the machine's checkout, with nothing of this machine's environment.
on_machine() {
    (cd "$checkout" && env -i "${environment[@]}" "$@")
}

# Runs a command that must succeed, with no terminal. Its standard output goes into $result.
succeeds() {
    # shellcheck disable=SC2034 # the cases use it
    if ! result=$(on_machine "$@" </dev/null 2>"$machine/said"); then
        die "'$*' failed: $(cat "$machine/said")"
    fi
}

# Runs a command that must fail, with no terminal.
fails() {
    if on_machine "$@" </dev/null >/dev/null 2>"$machine/said"; then
        die "'$*' should have failed: $(cat "$machine/said")"
    fi
}

# Checks that the last command's messages hold a text.
expect_said() {
    local text=$1
    if ! grep -qF -- "$text" "$machine/said"; then
        die "expected '$text' in: $(cat "$machine/said")"
    fi
}

# Checks that the last command had nothing to say.
expect_silence() {
    expect_equal "$(cat "$machine/said")" ""
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    if [[ $1 != "$2" ]]; then
        die "expected '$2', and got '$1'"
    fi
}

# expect TEST_ARGUMENT...
# Checks a condition of the `test` command, such as `-e FILE`.
expect() {
    if ! test "$@"; then
        die "expected: $*"
    fi
}

# Runs godot/engine.sh twice at the same time, and checks that both give the same folder.
run_two_at_once() {
    on_machine godot/engine.sh </dev/null >"$machine/first" 2>"$machine/first-said" &
    local first=$!
    succeeds godot/engine.sh
    wait "$first"
    expect_equal "$(cat "$machine/first")" "$result"
    cat "$machine/first-said" >>"$machine/said"
}
