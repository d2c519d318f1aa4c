# shellcheck shell=bash
# Messages, paths, versions and locks.

# Prints a message on standard error, because standard output carries a script's result.
say() {
    printf '%s\n' "$*" >&2
}

# Prints why the script cannot go on, and ends it.
die() {
    say "zappy_gui: $*"
    exit 1
}

# Succeeds when a command of that name can be run.
have() {
    command -v "$1" >/dev/null 2>&1
}

# Prints a path from the root. The path need not exist, and links are not followed.
absolute_path() {
    local path=$1
    case $path in
    /*) echo "$path" ;;
    # Some shells leave the tilde of `make PREFIX=~/.local` as it is.
    \~ | \~/*) echo "$HOME${path#\~}" ;;
    *) echo "$PWD/$path" ;;
    esac
}

# version_is_at_least VERSION MINIMUM
# Compares versions such as 4.10 and 4.6.3 number by number.
version_is_at_least() {
    local version=$1
    local minimum=$2
    local oldest
    oldest=$(printf '%s\n' "$version" "$minimum" | sort -t . -k 1,1n -k 2,2n -k 3,3n | sed -n 1p)
    [[ $oldest == "$minimum" ]]
}

# with_lock FILE COMMAND...
# Runs the command in a subshell, after any other command that holds the same lock has ended.
# The kernel frees the lock when its holder dies, so an interrupted build leaves none behind.
with_lock() {
    local lock_file=$1
    shift
    mkdir -p "$(dirname "$lock_file")"
    (
        # macOS has no flock, and runs the command at once.
        if have flock && ! flock -n 9; then
            say "Waiting for another build, which holds $lock_file"
            flock 9
        fi
        # A program that outlives the command must not inherit the lock.
        "$@" 9>&-
    ) 9>"$lock_file"
}
