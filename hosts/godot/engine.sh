# shellcheck shell=bash
# Finds Godot 4, or unpacks Debian's into the build folder. Source this after scripts/install.sh.

# Debian 12 and 13 have only Godot 3. The next release's package runs on them with its own libc, so
# apt is given lists and a cache of its own, and nothing outside the folder $1 changes.
unpack_godot() {
    local folder=$1 apt=$1.apt mirror package
    if ! has apt-get; then
        say "install Godot 4.6 or later, and put it on the PATH or name it in \$GODOT"
        return 1
    fi
    install_packages debian-archive-keyring:
    say "unpacking Debian's Godot into $folder"
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    if [[ -z $mirror ]]; then
        say "apt knows no Debian mirror: run apt-get update, or name a Godot 4 in \$GODOT"
        return 1
    fi
    rm -rf "$apt" "$folder.part"
    mkdir -p "$apt"/{lists/partial,cache/archives/partial,empty}
    touch "$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" \
        >"$apt/sources.list"
    local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/empty"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt/cache"
        -o Debug::NoLocking=1 -o APT::Sandbox::User=root)
    apt-get "${options[@]}" update >&2
    apt-get "${options[@]}" install -y --download-only --no-install-recommends godot libgl1 \
        libgl1-mesa-dri libglx-mesa0 libx11-6 libxcursor1 libxinerama1 libxi6 libxrandr2 \
        libxkbcommon0 >&2
    for package in "$apt"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$folder.part"
    done
    rm -rf "$apt"
    mv "$folder.part" "$folder"
}

# Writes the script $1/godot, which starts $GODOT, a Godot 4 on the PATH, or the unpacked one.
install_godot() {
    local output=$1 program libraries
    program=${GODOT:-$(command -v godot4 || command -v godot || true)}
    mkdir -p "$output"
    if [[ -n $program && $("$program" --headless --version) == 4.* ]]; then
        printf '#!/bin/sh\nexec "%s" "$@"\n' "$(command -v "$program")" >"$output/godot.new"
    elif [[ -n ${GODOT:-} ]]; then
        say "\$GODOT is $GODOT, which is not Godot 4"
        return 1
    else
        [[ -d $output/engine ]] || unpack_godot "$output/engine"
        libraries=$(echo "$output"/engine/usr/lib/*-linux-gnu)
        cat >"$output/godot.new" <<END
#!/bin/sh
export LIBGL_DRIVERS_PATH="$libraries/dri"
exec "$(echo "$libraries"/ld-linux-*.so.?)" --library-path "$libraries:$libraries/pulseaudio" \\
    "$output/engine/usr/bin/godot" "\$@"
END
    fi
    chmod +x "$output/godot.new"
    # An unchanged script keeps its date, so that nothing is built again.
    if cmp -s "$output/godot.new" "$output/godot"; then
        rm "$output/godot.new"
    else
        mv "$output/godot.new" "$output/godot"
    fi
}
