#!/usr/bin/env bash
# install.sh install|uninstall DESTDIR PREFIX
# Installs dist/ with its desktop entry, file type, man pages and completions, or removes them.
# PREFIX is where the files will be used. A packager sets DESTDIR to have them written under another root.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

action=$1
destdir=$2
if [[ -z $3 ]]; then
    die "PREFIX is empty. Try: make $action PREFIX=\$HOME/.local"
fi
prefix=$(absolute_path "${3%/}/")
prefix=${prefix%/}

root=$destdir$prefix
program_folder=$root/lib/zappy_gui
command_link=$root/bin/zappy_gui
manual_folder=$root/share/man/man1
desktop_entry=$root/share/applications/zappy_gui.desktop
file_type=$root/share/mime/packages/zappy_gui.xml
icon=$root/share/icons/hicolor/scalable/apps/zappy_gui.svg
bash_completions=$root/share/bash-completion/completions/zappy_gui
zsh_completions=$root/share/zsh/site-functions/_zappy_gui
fish_completions=$root/share/fish/vendor_completions.d/zappy_gui.fish

# Writes standard input to a file, making its folder first.
write_file() {
    local file=$1
    mkdir -p "$(dirname "$file")"
    cat >"$file"
}

remove_installed_files() {
    if [[ -e $program_folder/Cargo.toml ]]; then
        die "$program_folder holds source code, which would be deleted. Choose another PREFIX."
    fi
    rm -rf "$program_folder"
    rm -f "$command_link" "$desktop_entry" "$file_type" "$icon"
    rm -f "$bash_completions" "$zsh_completions" "$fish_completions"
    rm -f "$manual_folder"/zappy_gui.1 "$manual_folder"/zappy_gui-*.1
}

install_program() {
    if ! mkdir -p "$program_folder" "$root/bin"; then
        die "cannot write to $root. Try: make install PREFIX=\$HOME/.local"
    fi
    cp -R dist/* "$program_folder"
    # A program that has its own loader names it by its full path, which still leads into dist/.
    if [[ -e $program_folder/zappy_gui.ld ]]; then
        need patchelf:patchelf
        patchelf --set-interpreter "$prefix/lib/zappy_gui/zappy_gui.ld" "$program_folder/$EXPORTED_PROGRAM"
    fi
    ln -s ../lib/zappy_gui/zappy_gui "$command_link"
}

# refresh_index PROGRAM FOLDER
# Desktops read an index of the file types, and one of the desktop entries.
refresh_index() {
    # A machine without the program has no desktop, and under DESTDIR this is the package manager's job.
    if have "$1" && [[ -d $2 && -z $destdir ]]; then
        XDG_DATA_DIRS=$root/share "$1" "$2"
    fi
}

refresh_indexes() {
    refresh_index update-mime-database "$root/share/mime"
    refresh_index update-desktop-database "$root/share/applications"
}

install_help() {
    dist/zappy_gui manual "$manual_folder"
    dist/zappy_gui completions bash | write_file "$bash_completions"
    dist/zappy_gui completions zsh | write_file "$zsh_completions"
    dist/zappy_gui completions fish | write_file "$fish_completions"
}

# Every user may read what root installs, however strict root's own mask is.
umask 022

# An install starts with this too, so that no file of an older version stays.
remove_installed_files
if [[ $action == uninstall ]]; then
    refresh_indexes
    echo "Removed from $root. Your recordings and settings are untouched."
    exit
fi

install_program
install_help
if [[ $SYSTEM == linux ]]; then
    dist/zappy_gui desktop-files "$root/share" "$prefix/bin/zappy_gui"
    refresh_indexes
fi
echo "Installed $command_link"
if [[ :$PATH: != *":$prefix/bin:"* ]]; then
    echo "Add $prefix/bin to your PATH to run it by name."
fi
