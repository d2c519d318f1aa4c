# shellcheck shell=bash
# Runs apt with sources, lists and downloads of its own, which needs no root and leaves the system alone.

# Prints the addresses of the system's apt sources that may be a mirror of Debian, the likeliest first.
possible_mirrors() {
    # shellcheck disable=SC2016 # apt's own placeholder
    local address='$(REPO_URI)'
    {
        apt-get indextargets --format "$address" 'Origin: Debian' 'Label: Debian'
        # Until apt has been updated it cannot tell Debian from a vendor, so all others are worth a try.
        apt-get indextargets --no-release-info --format "$address" 'Component: main'
    } | awk '!/^cdrom:/ && !seen[$0]++'
}

# configure_private_apt FOLDER MIRROR SUITE
# Makes private_apt see one suite of one mirror, on a system where nothing is installed.
# A source that is not Debian's cannot pass for it, since only Debian's keys are trusted.
configure_private_apt() {
    local folder=$1
    # apt leaves the packages of a file: mirror where they are, unless it is told to copy them.
    local mirror=${2/#file:/copy:}
    local suite=$3

    rm -rf "$folder"
    mkdir -p "$folder/empty" "$folder/lists/partial" "$folder/cache/archives/partial"
    touch "$folder/status"
    echo "deb [arch=$(dpkg --print-architecture) signed-by=$DEBIAN_KEYRING] $mirror $suite main" >"$folder/sources.list"

    # This is read after the system's settings, so a proxy still applies, but pins and hooks do not.
    PRIVATE_APT_SETTINGS=$folder/apt.conf
    cat >"$PRIVATE_APT_SETTINGS" <<SETTINGS
Dir::Etc::SourceList "$folder/sources.list";
Dir::Etc::SourceParts "$folder/empty";
Dir::Etc::Preferences "$folder/empty/preferences";
Dir::Etc::PreferencesParts "$folder/empty";
Dir::State::Lists "$folder/lists";
Dir::State::status "$folder/status";
Dir::State::extended_states "$folder/extended_states";
Dir::Cache "$folder/cache";
Dir::Cache::Archives "archives";
APT::Default-Release "";
APT::Install-Recommends "false";
APT::Install-Suggests "false";
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Debug::NoLocking "true";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear Acquire::IndexTargets::deb::DEP-11;
#clear Acquire::IndexTargets::deb::Contents-deb;
SETTINGS
}

# private_apt apt-get|apt-cache ARGUMENT...
private_apt() {
    local tool=$1
    shift
    "$tool" --config-file "$PRIVATE_APT_SETTINGS" "$@"
}

# Prints the version of a package that the private apt would download, and fails if it has none.
offered_version() {
    local package=$1
    private_apt apt-cache show --no-all-versions "$package" 2>/dev/null | sed -n 's/^Version: //p' | grep .
}
