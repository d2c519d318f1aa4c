#!/usr/bin/env bash
# Runs the commands of docs/for-*.md as they are written there, with dist/, each page in an empty folder.
#
# Each line of a `sh` block is one command, which must succeed. Two comments at a line's end say
# that it does not end by itself: "opens a window" and "runs until Ctrl-C". A third allows the status 1.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh
on_virtual_screen 1280x720 scripts/test-walk-throughs.sh
need python3:python3
use_scratch_home

PROJECT=$PWD
# The ports of the manual, which something else on this machine may be using.
MANUAL_PORTS=(4242 8080 8081)
TIME_LIMIT_SECONDS=300
PATH=$PROJECT/dist:$PATH

# Writes the programs that the reader is assumed to have.
write_readers_programs() {
    local bot
    for bot in zappy_ai old_ai ann bob cat; do
        printf '#!/usr/bin/env bash\necho started\nexec python3 %q "$@"\n' "$PROJECT/examples/forager.py" >"$bot"
    done
    printf '#!/usr/bin/env bash\nexec zappy_gui server "$@"\n' >zappy_server
    chmod +x ./*
}

# Prints a page's commands, with free ports, and with loopback in place of every address.
commands_of() {
    local edits=(-e 's/0\.0\.0\.0/127.0.0.1/g')
    local ports place
    mapfile -t ports < <(free_ports "${#MANUAL_PORTS[@]}")
    for place in "${!MANUAL_PORTS[@]}"; do
        edits+=(-e "s/\\b${MANUAL_PORTS[place]}\\b/${ports[place]}/g")
    done
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -n '/^```sh$/,/^```$/{/^```/!p}' "$1" | sed "${edits[@]}"
}

# run_command LINE LOG
run_command() {
    local line=$1
    local log=$2
    case $line in
    *"# opens a window")
        bash -c "exec $line" >"$log" 2>&1 &
        quit_window $! || die "'$line' failed: $(cat "$log")"
        ;;
    *"# runs until Ctrl-C")
        bash -c "exec $line" >"$log" 2>&1 &
        running+=($!)
        await "'$line' to start" test -s "$log"
        ;;
    *"# exits with 1 if it finds a mistake")
        timeout "$TIME_LIMIT_SECONDS" bash -c "$line" >"$log" 2>&1 || (($? == 1)) || die "'$line' failed: $(cat "$log")"
        ;;
    *)
        timeout "$TIME_LIMIT_SECONDS" bash -c "$line" >"$log" 2>&1 || die "'$line' failed: $(cat "$log")"
        ;;
    esac
    check_log "$log"
}

# Ends the commands that are still running, the latest first, and checks that none had failed.
stop_running_commands() {
    local ended_by_signal=143
    local index status
    for ((index = ${#running[@]} - 1; index >= 0; index--)); do
        kill "${running[index]}" 2>/dev/null || true
        status=0
        wait "${running[index]}" || status=$?
        ((status == 0 || status == ended_by_signal)) || die "a command ended with status $status: $(cat ./*.log)"
    done
}

passed=0
for page in "$PROJECT"/docs/for-*.md; do
    cd "$(mktemp -d -p "$scratch")"
    write_readers_programs
    mapfile -t lines < <(commands_of "$page")
    ((${#lines[@]} > 0)) || die "$page has no commands"
    running=()
    for line in "${lines[@]}"; do
        run_command "$line" "$passed.log"
        passed=$((passed + 1))
    done
    stop_running_commands
done
echo "walk-throughs: $passed passed, 0 failed"
