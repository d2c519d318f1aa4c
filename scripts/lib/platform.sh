# shellcheck shell=bash disable=SC2034 # the scripts that load this file use its variables
# Names everything that differs between systems and processors:
#   SYSTEM            linux or macos
#   ARCHITECTURE      x86_64 or arm64, as Godot spells them
#   EXPORT_PRESET     the preset in export_presets.cfg
#   EXPORTED_PROGRAM  what the export makes in dist/, where the command looks for it
#   EXTENSION_FILE    the library that cargo makes of the viewer crate

case $(uname -m) in
x86_64) ARCHITECTURE=x86_64 ;;
aarch64 | arm64) ARCHITECTURE=arm64 ;;
*) die "make builds for x86-64 and 64-bit ARM processors, and this one is $(uname -m)." ;;
esac

case $(uname -s) in
Linux)
    SYSTEM=linux
    EXPORT_PRESET="Linux $ARCHITECTURE"
    EXPORTED_PROGRAM=zappy_gui.$ARCHITECTURE
    EXTENSION_FILE=libviewer.so
    ;;
Darwin)
    SYSTEM=macos
    EXPORT_PRESET=macOS
    EXPORTED_PROGRAM=Zappy.app
    EXTENSION_FILE=libviewer.dylib
    ;;
*)
    die "make builds on Linux and macOS, and this is $(uname -s). On Windows, run it inside WSL."
    ;;
esac

# godot/zappy.gdextension names this folder, so scripts/build.sh leaves what it builds here.
BUILD_FOLDER=rust/target/release
