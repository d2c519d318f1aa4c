#!/usr/bin/env bash
# Builds the command for Windows with MinGW, and packs it into a .zip. The page must be built.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

TARGET=x86_64-pc-windows-gnu
TARGET_FOLDER=rust/target/windows

# build_command [CARGO_ARGUMENT]...
build_command() {
    # Flags for this machine's own processor or linker do not suit Windows.
    RUSTFLAGS="-C strip=symbols" cargo build --release --locked -p cli --target "$TARGET" --target-dir "$TARGET_FOLDER" "$@"
}

# conda-forge has no standard library for this target, so it is compiled from its source.
build_command_with_conda() {
    local conda
    conda=$(conda_rust_folder windows)
    with_lock "$conda.lock" install_conda_rust "$conda" rust-src
    PATH=$conda/bin:$PATH RUSTC_BOOTSTRAP=1 build_command -Z build-std
}

need_rust
need gcc-mingw-w64-x86-64-win32:x86_64-w64-mingw32-gcc zip:zip
if has_rust_target "$TARGET" || add_rust_target "$TARGET"; then
    build_command
elif have micromamba; then
    build_command_with_conda
else
    die "this needs Rust's target $TARGET. Run: rustup target add $TARGET"
fi

use_scratch_home
name=$(release_name)-windows-x86_64-command
mkdir "$scratch/$name"
cp "$TARGET_FOLDER/$TARGET/release/zappy_gui.exe" "$scratch/$name"
add_manual "$scratch/$name"
add_crate_licenses "$scratch/$name" -p cli --target "$TARGET"
(cd "$scratch" && zip -qr "$name.zip" "$name")
mv "$scratch/$name.zip" .
echo "Made $name.zip"
