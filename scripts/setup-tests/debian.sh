# shellcheck shell=bash disable=SC2154 # machine.sh sets the variables that describe the machine
# Cases for Debian's packages. They run the real apt, dpkg and patchelf, on mirrors in a scratch folder.

# The cases need the real tools, and Debian's keys, by which the scripts know a Debian.
can_test_debian() {
    have apt-get && [[ -e /usr/share/keyrings/debian-archive-keyring.gpg ]]
}

# add_package MIRROR NAME VERSION
# Packs $machine/NAME as a package of a mirror's suite forky. All but the C library depend on that.
add_package() {
    local mirror=$1
    local name=$2
    local version=$3
    local contents=$machine/$name
    local architecture
    architecture=$(dpkg --print-architecture)
    local index=$mirror/dists/forky/main/binary-$architecture/Packages

    mkdir -p "$contents/DEBIAN" "$contents/usr/share/doc/$name" "$(dirname "$index")"
    echo "licence of $name" >"$contents/usr/share/doc/$name/copyright"
    {
        echo "Package: $name"
        echo "Version: $version"
        echo "Architecture: $architecture"
        echo "Maintainer: Nobody"
        echo "Description: A stand-in"
        if [[ $name != libc6 ]]; then
            echo "Depends: libc6"
        fi
    } >"$contents/DEBIAN/control"
    chmod 755 "$contents/DEBIAN"
    dpkg-deb -Znone --root-owner-group --build "$contents" "$mirror/$name.deb" >/dev/null
    {
        cat "$contents/DEBIAN/control"
        echo "Filename: $name.deb"
        echo "Size: $(stat -c %s "$mirror/$name.deb")"
        echo "SHA256: $(sha256sum <"$mirror/$name.deb" | cut -d ' ' -f 1)"
        echo
    } >>"$index"
}

# make_mirror EDITOR_VERSION TEMPLATE_VERSION
# Makes the folder $mirror. Its Godot is a small real program, which links this system's C library.
make_mirror() {
    mirror=$(mktemp -d "$scratch/mirror.XXXXXX")
    local editor=$machine/godot/usr/bin/godot
    local template=$machine/godot-template-release/usr/bin/godot-template-release
    local libraries=$machine/libc6/usr/lib/system
    mkdir -p "$(dirname "$editor")" "$(dirname "$template")" "$libraries"

    cc -x c -o "$editor" - <<<"int puts(const char *); int main(void) { puts(\"${1%+*}.stable.debian\"); }"
    cp "$editor" "$template"
    local c_library
    c_library=$(cc -print-file-name=libc.so.6)
    cp -L "$(dirname "$c_library")"/{ld-linux*,libc.so.6,libdl.so.2,libpthread.so.0,librt.so.1} "$libraries"

    add_package "$mirror" libc6 1
    add_package "$mirror" godot "$1"
    add_package "$mirror" godot-template-release "$2"
}

# become_debian SOURCE_ADDRESS...
# Gives the machine an apt with these sources, which was never updated and which takes unsigned mirrors.
become_debian() {
    set_distribution debian
    lend_tools apt-get apt-cache dpkg dpkg-deb patchelf
    mkdir -p "$machine/apt/empty" "$machine/apt/lists"
    printf 'deb %s stable main\n' "$@" >"$machine/apt/sources.list"
    cat >"$machine/apt/apt.conf" <<SETTINGS
Dir::Etc "$machine/apt";
Dir::Etc::Parts "empty";
Dir::Etc::SourceParts "empty";
Dir::Etc::Main "none";
Dir::State::Lists "$machine/apt/lists";
Dir::Cache "$machine/apt";
Acquire::Retries "0";
Acquire::AllowInsecureRepositories "true";
APT::Get::AllowUnauthenticated "true";
SETTINGS
    environment+=("APT_CONFIG=$machine/apt/apt.conf")
}

# Adds a line to the settings of the machine's apt.
add_apt_setting() {
    echo "$1" >>"$machine/apt/apt.conf"
}

# Checks that the last result is the folder of Debian's Godot, and that it is whole.
expect_debian_engine() {
    expect_equal "$("$result/godot")" 4.6.3.stable.debian
    expect_equal "$("$result/template")" 4.6.3.stable.debian
    expect_equal "$(patchelf --print-interpreter "$result/godot")" "$result/loader"
    expect -s "$result/lib/libc.so.6"
    expect -s "$result/licenses/godot.txt"
}

test_debian_is_found_behind_a_cd_and_a_vendor() {
    make_mirror 4.6.3+ds-2 4.6.3+ds-2
    become_debian 'cdrom:[Debian GNU/Linux 12 DVD]/' "file:$scratch/vendor" "file:$mirror"
    succeeds godot/engine.sh
    expect_debian_engine

    rm -r "$mirror"
    succeeds godot/engine.sh
    expect_debian_engine
    expect_silence
}

test_debian_with_no_mirror_is_passed_over() {
    become_debian 'cdrom:[Debian GNU/Linux 12 DVD]/' "file:$scratch/vendor"
    succeeds godot/engine.sh
    expect_said "none of apt's sources is a mirror of Debian"
    expect_official_engine
}

test_debian_with_a_later_godot_is_passed_over_once() {
    make_mirror 4.7+ds-1 4.7+ds-1
    become_debian "file:$mirror"
    succeeds godot/engine.sh
    expect_said "has Godot 4.7+ds-1, not Godot 4.6"
    expect_official_engine

    succeeds godot/engine.sh
    expect_silence
}

test_debian_with_a_later_godot_is_taken_when_asked_for() {
    make_mirror 4.7+ds-1 4.7+ds-1
    become_debian "file:$mirror"
    succeeds GODOT_VERSION=4.7 godot/engine.sh
    expect_equal "$("$result/godot")" 4.7.stable.debian
}

test_debian_with_another_version_of_the_template_is_passed_over() {
    make_mirror 4.6.3+ds-2 4.6.2+ds-1
    become_debian "file:$mirror"
    succeeds godot/engine.sh
    expect_said "its export template is 4.6.2+ds-1"
    expect_official_engine
}

test_debian_mirror_without_a_signature_is_passed_over() {
    make_mirror 4.6.3+ds-2 4.6.3+ds-2
    become_debian "file:$mirror"
    add_apt_setting 'Acquire::AllowInsecureRepositories "false";'
    succeeds godot/engine.sh
    expect_said "Passing over Debian's packages"
    expect_official_engine
}

test_debian_pins_and_hooks_of_the_system_are_left_out() {
    make_mirror 4.6.3+ds-2 4.6.3+ds-2
    become_debian "file:$mirror"
    printf 'Package: *\nPin: version *\nPin-Priority: -1\n' >"$machine/apt/preferences"
    add_apt_setting 'APT::Default-Release "stable";'
    add_apt_setting "APT::Update::Post-Invoke { \"touch '$machine/hook-ran'\"; };"
    succeeds godot/engine.sh
    expect_debian_engine
    expect ! -e "$machine/hook-ran"
}

test_debian_cache_that_is_half_finished_is_repaired() {
    make_mirror 4.6.3+ds-2 4.6.3+ds-2
    become_debian "file:$mirror"
    succeeds godot/engine.sh
    rm "$result/loader"
    succeeds godot/engine.sh
    expect_debian_engine
}

test_debian_is_fetched_once_by_two_builds_at_once() {
    make_mirror 4.6.3+ds-2 4.6.3+ds-2
    become_debian "file:$mirror"
    run_two_at_once
    expect_debian_engine
    expect_equal "$(grep -c Fetching "$machine/said")" 1
}
