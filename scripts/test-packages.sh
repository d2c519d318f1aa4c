#!/usr/bin/env bash
# End to end: makes the packages, and uses each far from the checkout, in a folder with a space in its name.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
on_virtual_screen 1280x720 scripts/test-packages.sh
need python3:python3 libglib2.0-bin:gio xdg-utils:xdg-mime \
    shared-mime-info:update-mime-database desktop-file-utils:update-desktop-database
use_scratch_home

PROJECT=$PWD
BOT="python3 forager.py"
downloads="$scratch/my downloads"
mkdir "$downloads"
scripts/package.sh "$downloads" >/dev/null
export XDG_CACHE_HOME=$scratch/cache

name=$(release_name)-linux-$(uname -m)
appimage=$downloads/$(release_name)-$(uname -m).AppImage
tar -xzf "$downloads/$name.tar.gz" -C "$downloads"
tar -xzf "$downloads/$name-command.tar.gz" -C "$downloads"

# Goes into a new folder that holds only the bot.
enter_new_folder() {
    cd "$(mktemp -d -p "$scratch" "my work.XXXX")"
    cp "$PROJECT/examples/forager.py" .
}

# The bot is found from the folder in which the command was given, and ends with the window.
expect_play_in_a_window() {
    "$1" play -c 1 red="$BOT" >window.log 2>&1 &
    local window=$!
    await "the bot to join" grep -q 'plays #0 of red' window.log
    quit_window "$window" || die "the window of $1 failed: $(cat window.log)"
    check_log window.log
    await "the bot to end" test ! -e "/proc/$(sed -n 's/.*process \([0-9]*\) plays.*/\1/p' window.log)"
}

# Opens game.zappy as a file manager does, and checks which window that starts.
expect_double_click() {
    local zappy_gui=$1
    "$zappy_gui" register 2>register.txt || die "$(cat register.txt)"
    local entry=$XDG_DATA_HOME/applications/zappy_gui.desktop
    desktop-file-validate "$entry"
    grep -qxF "Exec=\"$zappy_gui\" %f" "$entry" || die "the entry starts another program: $(cat "$entry")"
    [[ $(xdg-mime query default application/x-zappy) == zappy_gui.desktop ]] || die "xdg-mime knows no viewer"
    [[ $(gio info game.zappy) == *'content-type: application/x-zappy'* ]] || die "gio knows no .zappy file"

    gio open game.zappy >window.log 2>&1
    await "the window to open" xdotool search --onlyvisible --class Zappy
    local window
    window=$(xdotool search --onlyvisible --class Zappy getwindowpid)
    grep -qa 'ZAPPY_LAUNCH=.*File' "/proc/$window/environ" || die "the window was not given the file"
    await "the window to quit" quits_at_a_key "$window"

    "$zappy_gui" register --remove 2>register.txt
    ! grep -rq x-zappy "$XDG_DATA_HOME"/{mime,applications} || die "the file type is still known"
}

for zappy_gui in "$downloads/$name/zappy_gui" "$appimage"; do
    enter_new_folder
    expect_play_share_and_exam "$zappy_gui" "$BOT"
    expect_play_in_a_window "$zappy_gui"
    expect_double_click "$zappy_gui"
done

# Other tools find the AppImage's files where its runtime does, and they are the package's.
enter_new_folder
[[ $(od -An -c -j8 -N3 "$appimage" | xargs) == "A I 002" ]] || die "the AppImage lacks its mark"
unsquashfs -quiet -no-progress -offset "$("$appimage" --appimage-offset)" -dest unsquashed "$appimage"
"$appimage" --appimage-extract >/dev/null
diff -r unsquashed squashfs-root
[[ $(squashfs-root/AppRun --version) == "$("$appimage" --appimage-extract-and-run --version)" ]] ||
    die "the extracted AppImage does not run"

enter_new_folder
command_alone=$downloads/$name-command/zappy_gui
expect_play_share_and_exam "$command_alone" "$BOT"
! "$command_alone" game.zappy 2>window.log || die "the command alone claims to have opened a window"
grep -q 'Use the AppImage' window.log || die "the command alone does not say what a window needs: $(cat window.log)"
echo "packages: 9 passed, 0 failed"
