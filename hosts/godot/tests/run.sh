# shellcheck shell=bash disable=SC2154
# The tests of the add-on, for ../run to source. Each part can be named alone.

PARTS=(lint scenes archive example)

# Runs Godot, which exits with 0 after many errors, and so fails on any that it prints too.
run_clean() {
    local log=$output/test.log
    if ! timeout 600 "$@" >"$log" 2>&1 || grep -qE '^(SCRIPT )?ERROR|FAILED|leaked' "$log"; then
        cat "$log" >&2
        say "failed: $*"
        return 1
    fi
    grep -E 'passed' "$log" || true
}

test_lint() {
    install_packages clang-format:clang-format clang-tidy:clang-tidy
    local folder=$output/native/$native
    check_javascript "$build/js" "$here"
    cd "$here"
    clang-format --dry-run --Werror src/*.c src/*/*.[ch] tests/native/*.c
    printf '%s\n' src/*.c src/*/*.c tests/native/*.c |
        xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p "$folder" --quiet \
            --header-filter="$here/src/" 2>&1 | sed -E '/^[0-9]+ warnings? generated\.$/d'
}

# The cases run on the library that has the conformance suite in it, and is otherwise the same.
test_scenes() {
    local project=$output/tests/project log=$output/test.log engine
    rm -rf "$project/cases"
    assemble tests/project
    cp "$output/native/$native/libheft_godot_tests.${native##*.}" "$project/addons/heft/bin/libheft.$native"
    import tests/project
    for engine in godot jolt; do
        # The runner fails on errors that it does not expect, and some are expected.
        if ! GODOT_EDITOR_CUSTOM_FEATURES=$engine timeout 600 "$godot" --headless --fixed-fps 60 \
            --path "$project" --script runner.gd >"$log" 2>&1 || grep -E 'leaked|still in use' "$log"; then
            cat "$log" >&2
            return 1
        fi
        grep -E '^SKIPPED|passed' "$log"
    done
}

# As a user would: the zip, in a new project away from the checkout.
test_archive() {
    install_packages unzip:unzip
    build_archive
    project=$(mktemp -d)
    trap 'rm -rf "$project"' EXIT
    unzip -q "$archive" -d "$project"
    local name
    for name in linux.x86_64.so linux.arm64.so windows.x86_64.dll; do
        grep -q heft_godot_init "$project/addons/heft/bin/libheft.$name"
    done
    echo 'config_version=5' >"$project/project.godot"
    cp "$here"/tests/first_scene.* "$project"
    run_clean "$godot" --headless --path "$project" --import
    run_clean "$godot" --headless --path "$project" --fixed-fps 60 --script first_scene.gd
    cp -R "$here/tests/editor" "$project/addons"
    printf '[editor_plugins]\nenabled=PackedStringArray("res://addons/editor/plugin.cfg")\n' \
        >>"$project/project.godot"
    run_clean "$godot" --headless --path "$project" --editor
}

test_example() {
    install_packages xvfb:Xvfb xauth:xauth xdotool:xdotool
    build_example
    # The example's project turns the warnings about types into errors.
    local script
    for script in "$here"/example/*.gd "$here"/bench/*.gd; do
        run_clean "$godot" --headless --path "$output/example" --check-only --script "$script"
    done
    mkdir -p "$output/pictures"
    run_clean xvfb-run -a -s '-screen 0 1280x720x24' "$godot" --path "$output/example" \
        --display-driver x11 --audio-driver Dummy --resolution 960x540 --position 0,0 --fixed-fps 60 \
        --script "$here/tests/window.gd" -- "$output/pictures"
    say "pictures of each mechanic are in $output/pictures"
}

# Remakes the README's pictures, from the tests' own scenes.
make_pictures() {
    install_packages ffmpeg:ffmpeg
    run_tests archive example
    local name folder=$output/pictures
    local window=(xvfb-run -a -s '-screen 0 1280x720x24' "$godot" --path "$project" --display-driver x11
        --audio-driver Dummy --rendering-method gl_compatibility --position '0,0')
    "${window[@]}" --resolution 960x540 --fixed-fps 60 --script first_scene.gd -- "$folder"
    rm -rf "$project/.godot/editor" # the layout that the test left
    "${window[@]}" --resolution 1280x720 --editor -- "$folder"
    cp "$folder/fight.png" "$folder/example.png"
    for name in editor tuning first_scene example; do
        ffmpeg -loglevel error -y -i "$folder/$name.png" -pix_fmt yuvj444p -q:v 5 "$here/pictures/$name.jpg"
    done
}

run_tests() {
    local part parts=("$@")
    [[ $# -gt 0 ]] || parts=("${PARTS[@]}")
    # Godot's settings and caches stay in the build folder.
    export XDG_CONFIG_HOME=$output/home/config XDG_DATA_HOME=$output/home/data
    export XDG_CACHE_HOME=$output/home/cache
    strict=ON
    build_addon
    for part in "${parts[@]}"; do
        if [[ " ${PARTS[*]} " != *" $part "* ]]; then
            say "there is no part named $part; the parts are ${PARTS[*]}"
            return 2
        fi
        say "testing: $part (at $SECONDS s)"
        "test_$part"
    done
}
