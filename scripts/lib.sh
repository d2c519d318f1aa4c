# shellcheck shell=bash
# Loads the functions that the scripts share.
#
# Whatever `make` or `make install` runs must also work on macOS, which has bash 3.2 and BSD's tools.
# So those scripts use no associative array, no `realpath`, no `sort -V` and no `install -D`.

LIBRARY_FOLDER=$(dirname "${BASH_SOURCE[0]}")/lib

# shellcheck source=scripts/lib/basics.sh
source "$LIBRARY_FOLDER/basics.sh"
# shellcheck source=scripts/lib/platform.sh
source "$LIBRARY_FOLDER/platform.sh"
# shellcheck source=scripts/lib/packages.sh
source "$LIBRARY_FOLDER/packages.sh"
# shellcheck source=scripts/lib/requirements.sh
source "$LIBRARY_FOLDER/requirements.sh"
# shellcheck source=scripts/lib/building.sh
source "$LIBRARY_FOLDER/building.sh"
# shellcheck source=scripts/lib/project.sh
source "$LIBRARY_FOLDER/project.sh"
# shellcheck source=scripts/lib/testing.sh
source "$LIBRARY_FOLDER/testing.sh"
# shellcheck source=scripts/lib/python.sh
source "$LIBRARY_FOLDER/python.sh"
# shellcheck source=scripts/lib/archives.sh
source "$LIBRARY_FOLDER/archives.sh"
# shellcheck source=scripts/lib/conda.sh
source "$LIBRARY_FOLDER/conda.sh"
# shellcheck source=scripts/lib/wasm.sh
source "$LIBRARY_FOLDER/wasm.sh"
# shellcheck source=scripts/lib/web.sh
source "$LIBRARY_FOLDER/web.sh"
