#!/usr/bin/env bash
# Runs the built command, after making sure that it can open a window. Arguments go to the command.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib.sh

need_graphics
exec dist/zappy_gui "$@"
