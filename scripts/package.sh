#!/usr/bin/env bash
# package.sh [FOLDER]
# Packs dist/ in three ways, each with the licences of all that it holds: the whole program, the
# command alone, and on Linux an AppImage. They go into FOLDER, or else into the project's root.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

# An AppImage is known by these three bytes, at this place in the padding of its ELF header.
APPIMAGE_MARK='AI\002'
APPIMAGE_MARK_OFFSET=8

# Packs a folder of $scratch with root as its owner, so that the archive does not name whoever made it.
make_archive() {
    local name=$1
    local as_root_user=(--owner=0 --group=0)
    if [[ $(tar --version) == bsdtar* ]]; then
        as_root_user=(--uid 0 --gid 0)
    fi
    tar -czf "$output/$name.tar.gz" "${as_root_user[@]}" -C "$scratch" "$name"
    echo "Made $name.tar.gz"
}

pack_command() {
    local folder=$scratch/$name-command
    mkdir "$folder"
    cp dist/zappy_gui "$folder"
    add_manual "$folder"
    add_crate_licenses "$folder" -p cli
    make_archive "$name-command"
}

pack_whole_program() {
    local folder=$scratch/$name
    mkdir "$folder"
    cp -R dist/* "$folder"
    add_manual "$folder"
    add_crate_licenses "$folder" -p viewer -p cli
    "$engine/godot" --headless --no-header --script godot/print_licenses.gd >"$folder/licenses/godot.txt"
    if [[ -e $folder/zappy_gui.ld ]]; then
        cp -R "$engine/licenses" "$folder/licenses/debian"
        # The command starts the engine through the loader beside it, so this path is never used.
        # It only replaces one that names the folder where the package was built.
        patchelf --set-interpreter ./zappy_gui.ld "$folder/$EXPORTED_PROGRAM"
    fi
    make_archive "$name"
}

# Adds what the AppImage format asks for to the folder of the whole program.
complete_app_folder() {
    local folder=$1
    dist/zappy_gui desktop-files "$folder/usr/share" zappy_gui
    ln -s zappy_gui "$folder/AppRun"
    ln -s usr/share/applications/zappy_gui.desktop "$folder/zappy_gui.desktop"
    cp assets/icon.svg "$folder/zappy_gui.svg"
    ln -s zappy_gui.svg "$folder/.DirIcon"
    add_crate_licenses "$folder" -p viewer -p cli -p appimage
}

# An AppImage is a small program, its runtime, followed by a folder as a SquashFS image.
pack_appimage() {
    local image
    image=$(release_name)-$(uname -m).AppImage
    complete_app_folder "$scratch/$name"
    mksquashfs "$scratch/$name" "$scratch/squashfs" -comp zstd -Xcompression-level 9 -b 1M \
        -all-root -no-xattrs -no-progress -quiet
    cat "$BUILD_FOLDER/appimage" "$scratch/squashfs" >"$scratch/$image"
    printf %b "$APPIMAGE_MARK" | dd of="$scratch/$image" bs=1 seek="$APPIMAGE_MARK_OFFSET" conv=notrunc status=none
    chmod +x "$scratch/$image"
    mv -f "$scratch/$image" "$output"
    echo "Made $image"
}

output=${1:-.}
if [[ $SYSTEM == linux ]]; then
    need squashfs-tools:mksquashfs
    build_and_collect -p appimage --example appimage >/dev/null
fi
engine=$(scripts/import.sh)
use_scratch_home
# Every user may read what is packed, however strict the packer's own mask is.
umask 022

name=$(release_name)-$SYSTEM-$(uname -m)
pack_command
pack_whole_program
if [[ $SYSTEM == linux ]]; then
    pack_appimage
fi
