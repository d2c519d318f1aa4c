# shellcheck shell=bash
# Installs and runs the linter and the type checker of the page's script, styles and markup.

WEB_TOOLS=rust/target/web-tools
WEB_TOOL_VERSIONS=(@biomejs/biome@2.6.12 typescript@5.9.3)

# Makes sure of Biome and of TypeScript's compiler, in a folder that leaves the system's Node.js alone.
need_web_tools() {
    local installed=$WEB_TOOLS/installed-versions
    need nodejs:node npm:npm
    if [[ -f $installed && $(<"$installed") == "${WEB_TOOL_VERSIONS[*]}" ]]; then
        return
    fi
    mkdir -p "$WEB_TOOLS"
    npm install --prefix "$WEB_TOOLS" --silent --no-audit --no-fund --ignore-scripts "${WEB_TOOL_VERSIONS[@]}"
    echo "${WEB_TOOL_VERSIONS[*]}" >"$installed"
}

# Checks the layout, the style and the types of what is in web/.
lint_web() {
    need_web_tools
    local tools=$PWD/$WEB_TOOLS/node_modules/.bin
    (cd web && "$tools/biome" ci --error-on-warnings . && "$tools/tsc" --project .)
}
