#!/usr/bin/env bash
# install.sh install|uninstall DESTDIR PREFIX
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

prefix=$(realpath -m "${3/#\~/$HOME}")
root=$2$prefix
home=$root/lib/zappy_gui
desktop=$root/share/applications/zappy_gui.desktop
icon=$root/share/icons/hicolor/scalable/apps/zappy_gui.svg
declare -A completions=(
    [bash]=$root/share/bash-completion/completions/zappy_gui
    [zsh]=$root/share/zsh/site-functions/_zappy_gui
    [fish]=$root/share/fish/vendor_completions.d/zappy_gui.fish
)

rm -rf "$home"
rm -f "$root/bin/zappy_gui" "$desktop" "$icon" "${completions[@]}" "$root"/share/man/man1/zappy_gui{,-*}.1
if [[ $1 == uninstall ]]; then
    echo "Removed from $root. Your recordings and settings are untouched."
    exit
fi

mkdir -p "$home" "$root/bin" "$root/share/man/man1" || die "cannot write to $root; try: make install PREFIX=\$HOME/.local"
cp -r dist/* "$home"
if [[ -e $home/zappy_gui.ld ]]; then
    patchelf --set-interpreter "$prefix/lib/zappy_gui/zappy_gui.ld" "$home/zappy_gui.x86_64"
fi
ln -s ../lib/zappy_gui/zappy_gui "$root/bin/zappy_gui"
install -Dm644 assets/icon.svg "$icon"
install -Dm644 /dev/stdin "$desktop" <<ENTRY
[Desktop Entry]
Type=Application
Name=Zappy
Comment=Watch, replay and debug Zappy games
Exec="$prefix/bin/zappy_gui" %f
Icon=zappy_gui
Categories=Game;
StartupWMClass=Zappy
ENTRY
dist/zappy_gui manual "$root/share/man/man1"
for shell in "${!completions[@]}"; do
    dist/zappy_gui completions "$shell" | install -Dm644 /dev/stdin "${completions[$shell]}"
done
echo "Installed $root/bin/zappy_gui"
[[ :$PATH: == *":$prefix/bin:"* ]] || echo "Add $prefix/bin to your PATH to run it by name."
