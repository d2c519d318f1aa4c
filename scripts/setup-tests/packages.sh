# shellcheck shell=bash disable=SC2154 # machine.sh sets the variables that describe the machine
# Cases for system packages: who is asked, who is only told, and what each distribution calls them.

ROOT=0
STUDENT=1000

# Gives the machine a user, a sudo that needs no password, and package managers that only keep a log.
# The script ./needs then asks for two packages that are missing and for two that are there.
prepare_package_managers() {
    local user_id=$1
    write_script "$bin/id" <<<"echo $user_id"
    write_script "$bin/ldconfig" <<<'echo "libGL.so.1 (libc6,x86-64) => /lib/libGL.so.1"'

    touch "$machine/log"
    local tool
    for tool in sudo apt-get dnf pacman brew; do
        write_script "$bin/$tool" <<<"echo $tool \"\$@\" >>\"$machine/log\""
    done
    write_script "$checkout/needs" <<'SCRIPT'
set -euo pipefail
source scripts/lib.sh
need libgl1:libGL.so.1 libx11-6:libX11.so.6 make:make xvfb:xvfb-run
SCRIPT
}

# Runs ./needs in a terminal, and types an answer.
answer_in_terminal() {
    local answer=$1
    local terminal
    terminal=$(command -v script)
    # Whether it went on is seen in the log and the messages, so its status is not needed.
    on_machine "$terminal" --quiet --command ./needs /dev/null <<<"$answer" >"$machine/said" || true
}

expect_nothing_installed() {
    expect_equal "$(cat "$machine/log")" ""
}

expect_last_command() {
    expect_equal "$(tail -n 1 "$machine/log")" "$1"
}

test_packages_are_only_named_when_sudo_is_cached() {
    prepare_package_managers "$STUDENT"
    fails ./needs
    expect_said "Run: sudo apt-get install libx11-6 xvfb"
    expect_nothing_installed
}

test_packages_are_installed_after_a_yes() {
    prepare_package_managers "$STUDENT"
    answer_in_terminal y
    expect_said "These system packages are missing: libx11-6 xvfb"
    expect_last_command \
        "sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends libx11-6 xvfb"
}

test_packages_are_not_installed_without_a_yes_even_for_root() {
    prepare_package_managers "$ROOT"
    local answer
    for answer in n ""; do
        answer_in_terminal "$answer"
        expect_said "Install them now?"
        expect_said "Run: sudo apt-get install libx11-6 xvfb"
        expect_nothing_installed
    done
}

test_packages_are_installed_for_root_with_no_terminal() {
    prepare_package_managers "$ROOT"
    succeeds ./needs
    expect_last_command "apt-get -qq install -y --no-install-recommends libx11-6 xvfb"

    set_distribution rocky "rhel centos fedora"
    succeeds ./needs
    expect_last_command "dnf install -y libX11 xorg-x11-server-Xvfb"

    set_distribution manjaro arch
    succeeds ./needs
    expect_last_command "pacman -S --needed --noconfirm libx11 xorg-server-xvfb"
}

test_packages_are_installed_although_one_source_cannot_be_updated() {
    prepare_package_managers "$ROOT"
    write_script "$bin/apt-get" <<<'[[ $* != *update* ]]'
    succeeds ./needs
    expect_said "could not update all of its sources"
}

test_packages_that_fail_to_install_are_named() {
    prepare_package_managers "$ROOT"
    write_script "$bin/apt-get" <<<'exit 100'
    fails ./needs
    expect_said "could not be installed. Try: sudo apt-get install libx11-6 xvfb"
}

test_packages_are_named_as_each_system_names_them() {
    prepare_package_managers "$STUDENT"
    set_distribution fedora
    fails ./needs
    expect_said "sudo dnf install libX11 xorg-x11-server-Xvfb"

    set_distribution arch
    fails ./needs
    expect_said "sudo pacman -S libx11 xorg-server-xvfb"

    set_distribution gentoo
    fails ./needs
    expect_said "(Debian's names): libx11-6 xvfb"

    become_macos
    fails bash -c 'source scripts/lib.sh && need shellcheck:shellcheck'
    expect_said "brew install shellcheck"
    expect_nothing_installed
}

test_packages_of_libraries_are_not_demanded_where_none_are_listed() {
    prepare_package_managers "$STUDENT"
    write_script "$bin/ldconfig" <<<'exit 1'
    succeeds bash -c 'source scripts/lib.sh && need_graphics'
    expect_silence
}
