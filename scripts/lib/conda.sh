# shellcheck shell=bash
# Fetches a second Rust from conda-forge, for a target that rustup cannot add to the system's own.

# conda-forge has this version of Rust, of its library for browsers, and of its library's source.
CONDA_RUST_VERSION=1.94.0

# Succeeds when the Rust on the PATH has its standard library for a target.
has_rust_target() {
    local folder
    folder=$(rustc --print target-libdir --target "$1" 2>/dev/null) && [[ -d $folder ]]
}

# Succeeds when rustup adds a target.
add_rust_target() {
    have rustup && rustup target add "$1" >&2 && has_rust_target "$1"
}

# Prints the folder of the second Rust that serves a purpose, such as "wasm".
conda_rust_folder() {
    absolute_path "${XDG_CACHE_HOME:-$HOME/.cache}/zappy_gui/rust-$1-$CONDA_RUST_VERSION"
}

# install_conda_rust FOLDER PACKAGE
# Installs Rust and one more package into a folder, unless they are there. The system's Rust is left alone.
install_conda_rust() {
    local folder=$1
    local package=$2
    if [[ -e $folder/complete ]]; then
        return
    fi
    say "rustup could not add the target, so a Rust with $package is installed into $folder"
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
        "rust=$CONDA_RUST_VERSION" "$package=$CONDA_RUST_VERSION" >&2 &&
        touch "$folder/complete"
}
