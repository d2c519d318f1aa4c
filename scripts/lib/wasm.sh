# shellcheck shell=bash
# Finds a Rust that can build for a browser.

WASM_TARGET=wasm32-unknown-unknown

# Prints a PATH on which Rust can build for the browser, or ends the script with advice.
path_with_wasm_rust() {
    local conda
    conda=$(conda_rust_folder wasm)

    if has_rust_target "$WASM_TARGET"; then
        echo "$PATH"
    elif [[ -e $conda/complete ]]; then
        echo "$conda/bin:$PATH"
    elif add_rust_target "$WASM_TARGET"; then
        echo "$PATH"
    elif have micromamba && with_lock "$conda.lock" install_conda_rust "$conda" "rust-std-$WASM_TARGET"; then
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
