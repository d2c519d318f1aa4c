# shellcheck shell=bash
# Finds a Rust that can build for a browser.

WASM_TARGET=wasm32-unknown-unknown

# conda-forge has this version both of Rust and of its library for that target.
CONDA_RUST_VERSION=1.94.0

# Succeeds when the Rust on the PATH has its standard library for the browser.
has_wasm_target() {
    local folder
    folder=$(rustc --print target-libdir --target "$WASM_TARGET" 2>/dev/null) && [[ -d $folder ]]
}

# install_conda_rust FOLDER
# Installs a second Rust into a folder, unless it is there. The system's own is left alone.
install_conda_rust() {
    local folder=$1
    if [[ -e $folder/complete ]]; then
        return
    fi
    say "rustup could not add $WASM_TARGET, so a Rust that has it is installed into $folder"
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
        "rust=$CONDA_RUST_VERSION" "rust-std-$WASM_TARGET=$CONDA_RUST_VERSION" >&2 &&
        touch "$folder/complete"
}

# Prints a PATH on which Rust can build for the browser, or ends the script with advice.
path_with_wasm_rust() {
    local conda
    conda=$(absolute_path "${XDG_CACHE_HOME:-$HOME/.cache}/zappy_gui/rust-wasm-$CONDA_RUST_VERSION")

    if has_wasm_target; then
        echo "$PATH"
    elif [[ -e $conda/complete ]]; then
        echo "$conda/bin:$PATH"
    elif have rustup && rustup target add "$WASM_TARGET" >&2 && has_wasm_target; then
        echo "$PATH"
    elif have micromamba && with_lock "$conda.lock" install_conda_rust "$conda"; then
        echo "$conda/bin:$PATH"
    else
        die "the page for browsers needs Rust's target $WASM_TARGET. Run: rustup target add $WASM_TARGET
Without rustup, install your system's package for it (rust-wasm on Arch, rust-std-static-$WASM_TARGET
on Fedora, libstd-rust-dev-wasm32 on Debian), or micromamba, with which make fetches it."
    fi
}

# wasm_cargo VERB ARGUMENT...
# Runs cargo on the page's crate, for the browser.
wasm_cargo() {
    local verb=$1
    shift
    local path
    path=$(path_with_wasm_rust) || exit
    # Flags for this machine's own processor or linker mean nothing to a browser. This Rust may
    # be another than the usual one, so it has a build folder of its own.
    PATH=$path RUSTFLAGS="" cargo "$verb" --locked -p page --profile page --target "$WASM_TARGET" \
        --target-dir rust/target/page/build "$@"
}
