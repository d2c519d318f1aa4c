# shellcheck shell=bash
# Finds out which system packages are missing, and installs them if the user agrees.

# need PACKAGE:PROOF...
# Makes sure that packages are installed, or ends the script with one message that names them all.
# PACKAGE is Debian's name. PROOF is a command or a shared library that the package provides.
need() {
    local manager
    manager=$(package_manager)

    local missing=()
    local entry
    for entry in "$@"; do
        if ! is_installed "${entry#*:}"; then
            missing+=("$(package_name "$manager" "${entry%%:*}")")
        fi
    done
    if ((${#missing[@]} > 0)); then
        offer_to_install "$manager" "${missing[@]}"
    fi
}

# Succeeds when the system has a command or a shared library of that name.
is_installed() {
    local proof=$1
    if [[ $proof != *.so* ]]; then
        have "$proof"
        return
    fi

    local libraries
    libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null || true)
    # Some systems, such as NixOS, keep no list. The program that lacks a library will then name it.
    if [[ -z $libraries ]]; then
        return 0
    fi
    [[ $libraries == *"$proof "* ]]
}

# Prints apt, dnf, pacman, brew or unknown.
# The distribution decides, not the commands on the PATH: Fedora offers apt, and Debian's pacman is a game.
package_manager() {
    if [[ $SYSTEM == macos ]]; then
        echo brew
        return
    fi
    local family
    family=$(grep -E '^ID(_LIKE)?=' "${ZAPPY_OS_RELEASE:-/etc/os-release}" 2>/dev/null || true)
    case $family in
    *debian* | *ubuntu*) echo apt ;;
    *fedora* | *rhel*) echo dnf ;;
    *arch*) echo pacman ;;
    *) echo unknown ;;
    esac
}

# package_name MANAGER DEBIAN_NAME
# Prints what a package manager calls one of Debian's packages.
package_name() {
    local manager=$1
    local debian_name=$2
    local apt_name dnf_name pacman_name
    while read -r apt_name dnf_name pacman_name; do
        if [[ $apt_name == "$debian_name" && $manager == dnf ]]; then
            echo "$dnf_name"
            return
        fi
        if [[ $apt_name == "$debian_name" && $manager == pacman ]]; then
            echo "$pacman_name"
            return
        fi
    done <"$LIBRARY_FOLDER/package-names.txt"
    echo "$debian_name"
}

# offer_to_install MANAGER PACKAGE...
# Installs packages if that is allowed, and otherwise ends the script with the command to run.
offer_to_install() {
    local manager=$1
    shift
    local by_hand
    case $manager in
    apt) by_hand="sudo apt-get install $*" ;;
    dnf) by_hand="sudo dnf install $*" ;;
    pacman) by_hand="sudo pacman -S $*" ;;
    brew) die "some packages are missing. Run: brew install $*" ;;
    *) die "install these with your package manager, then try again (Debian's names): $*" ;;
    esac

    if ! may_install "$@"; then
        die "some packages are missing. Run: $by_hand"
    fi
    say "Installing $*"
    if ! install_packages "$manager" "$@"; then
        die "the packages could not be installed. Try: $by_hand"
    fi
}

# Succeeds when the user agrees to install the packages, or when root runs with nobody to ask.
may_install() {
    if [[ ! -t 0 ]]; then
        # Root with no terminal is a container or a CI job. A sudo that needs no password is not consent.
        is_root
        return
    fi
    if ! is_root && ! have sudo; then
        return 1
    fi

    local answer
    printf 'These system packages are missing: %s\nInstall them now? [y/N] ' "$*" >&2
    read -r answer || return 1
    [[ $answer == [yY] || $answer == [yY]es ]]
}

# install_packages MANAGER PACKAGE...
# Runs the package manager, with no further question.
install_packages() {
    local manager=$1
    shift
    case $manager in
    apt)
        # One source that is out of reach, such as a CD, fails the update although the others are updated.
        if ! as_root apt-get -qq update >&2; then
            say "apt could not update all of its sources. Going on with the others."
        fi
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq install -y --no-install-recommends "$@" >/dev/null
        ;;
    dnf) as_root dnf install -y "$@" >&2 ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" >&2 ;;
    esac
}

# Succeeds when the script runs as root.
is_root() {
    [[ $(id -u) == 0 ]]
}

# Runs a command as root, through sudo if need be.
as_root() {
    if is_root; then
        "$@"
    else
        sudo "$@"
    fi
}
