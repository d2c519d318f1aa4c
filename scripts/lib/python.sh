# shellcheck shell=bash
# Installs and runs the linter and the type checker of the project's Python, and the linter of its GDScript.

PYTHON_TOOLS=rust/target/python-tools
PYTHON_TOOL_VERSIONS=(ruff==0.17.8 mypy==2.5.0 gdtoolkit==4.5.0)

# Makes sure of those tools, in a virtual environment that leaves the system's Python alone.
need_python_tools() {
    local installed=$PYTHON_TOOLS/installed-versions
    if [[ -f $installed && $(<"$installed") == "${PYTHON_TOOL_VERSIONS[*]}" ]]; then
        return
    fi
    need python3:python3
    # Debian keeps this part of Python in a package that has no command of its own.
    if ! python3 -c 'import ensurepip' 2>/dev/null; then
        offer_to_install "$(package_manager)" python3-venv
    fi
    python3 -m venv --clear "$PYTHON_TOOLS"
    "$PYTHON_TOOLS/bin/pip" install --quiet --disable-pip-version-check "${PYTHON_TOOL_VERSIONS[@]}"
    echo "${PYTHON_TOOL_VERSIONS[*]}" >"$installed"
}

# lint_python FOLDER...
# Checks the layout, the style and the types of every Python file in the folders.
lint_python() {
    need_python_tools
    "$PYTHON_TOOLS/bin/ruff" format --quiet --check "$@"
    "$PYTHON_TOOLS/bin/ruff" check --quiet "$@"
    "$PYTHON_TOOLS/bin/mypy" --strict --no-error-summary --cache-dir "$PYTHON_TOOLS/mypy-cache" "$@"
}

# lint_gdscript FOLDER...
# Checks the style of every GDScript file in the folders. The engine checks their types, as project.godot demands.
lint_gdscript() {
    need_python_tools
    "$PYTHON_TOOLS/bin/gdlint" "$@"
}
