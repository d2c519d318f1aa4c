# shellcheck shell=bash
# Downloads files of Godot's official releases. GODOT_RELEASES names a mirror to use in their place.

RELEASES=${GODOT_RELEASES:-https://github.com/godotengine/godot/releases/download}
# A firewall that drops packets would otherwise hold the build for ever.
STALL_SECONDS=30

# fetch ADDRESS FILE CURL_OPTION...
fetch() {
    local address=$1
    local file=$2
    shift 2
    if ! curl --fail --location --connect-timeout "$STALL_SECONDS" --speed-time "$STALL_SECONDS" \
        --output "$file" "$@" "$address"; then
        die "could not download $address"
    fi
}

# Prints the SHA-512 sum of standard input. Linux and macOS have different commands for that.
sha512() {
    if have sha512sum; then
        sha512sum | cut -d ' ' -f 1
    else
        shasum -a 512 | cut -d ' ' -f 1
    fi
}

# download_archive VERSION ARCHIVE FOLDER
# Downloads an archive of a release into a folder, and checks it against the published sums.
download_archive() {
    local version=$1
    local archive=$2
    local folder=$3
    local release=$RELEASES/$version-stable
    need curl:curl unzip:unzip

    say "Downloading $archive"
    fetch "$release/SHA512-SUMS.txt" "$folder/sums" --silent --show-error
    fetch "$release/$archive" "$folder/$archive" --progress-bar

    local published actual
    published=$(awk -v archive="$archive" '$2 == archive { print $1 }' "$folder/sums")
    actual=$(sha512 <"$folder/$archive")
    if [[ $actual != "$published" ]]; then
        die "$archive does not match its published sum."
    fi
}
