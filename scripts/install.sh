# shellcheck shell=bash disable=SC2034
# The packages that ./run and .ci/run need, and how they are installed. Source this file.
#
# A package is its Debian name, then a colon and a probe for systems without dpkg: a program on the
# PATH, a header (*.h, *.hh), or nothing where no probe is needed.
GAME_PACKAGES=(
    gcc:cc g++:c++ libc6-dev:stdio.h cmake:cmake ninja-build:ninja pkg-config:pkg-config
    libbullet-dev:bullet/btBulletCollisionCommon.h libsdl2-dev:SDL2/SDL.h libepoxy-dev:epoxy/gl.h
    libgl1-mesa-dri: libegl1: libcglm-dev:cglm/cglm.h libassimp-dev:assimp/cimport.h
    libimgui-dev:imgui/imgui.h libjansson-dev:jansson.h
    libstb-dev:stb/stb_image.h libtinygltf-dev:tiny_gltf.h libdraco-dev:draco/compression/decode.h
    libmeshoptimizer-dev:meshoptimizer.h libwebp-dev:webp/decode.h
    libfontconfig-dev:fontconfig/fontconfig.h libsdl2-ttf-dev:SDL2/SDL_ttf.h fonts-lato:
    librecast-dev:recastnavigation/Recast.h
)
TEST_PACKAGES=(libcmocka-dev:cmocka.h xvfb:Xvfb xauth:xauth xdotool:xdotool)
BENCH_PACKAGES=(voro++-dev:voro++/voro++.hh libinih-dev:ini.h) # release 1.0, a peer, needs inih

say() {
    echo "run: $*" >&2
}

has() {
    command -v "$1" >/dev/null 2>&1
}

is_installed() {
    local name=${1%%:*} probe=${1#*:}
    if [[ -n $probe && $probe != *.h && $probe != *.hh ]] && has "$probe"; then
        return 0
    elif has dpkg-query; then
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]]
    else
        [[ -z $probe || -e /usr/include/$probe || -e /usr/local/include/$probe ]]
    fi
}

install_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("${package%%:*}")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if ! has apt-get; then
        say "there is no apt here; install your system's form of these Debian packages: ${missing[*]}"
        return 1
    fi
    if [[ $(id -u) -ne 0 ]]; then
        has sudo || { say "there is no sudo; as root, run: apt-get install ${missing[*]}" && return 1; }
        as_root=(sudo)
    fi
    say "installing with apt: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; trying the lists at hand"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

find_conda() {
    command -v micromamba || command -v mamba || command -v conda
}

has_avx2() {
    grep -qsw avx2 /proc/cpuinfo
}

# Succeeds when Jolt is in the folder $1 afterwards. Only a first build hears why it is not.
install_jolt() {
    local tool reason
    [[ ! -d $1/lib/cmake/Jolt ]] || return 0
    if ! tool=$(find_conda); then
        reason="micromamba, mamba and conda are not on the PATH"
    elif ! has_avx2; then
        reason="its package needs a processor with AVX2"
    elif [[ -e $1.failed ]]; then
        reason="it failed to install before (delete $1.failed to try again)"
    else
        say "installing with ${tool##*/} into $1: jolt-physics"
        mkdir -p "$(dirname "$1")"
        "$tool" create -y -q -p "$1" -c conda-forge 'jolt-physics=5.5' >/dev/null && return 0
        say "Jolt could not be installed (delete $1.failed to try again); going on with Bullet"
        touch "$1.failed"
        return 1
    fi
    [[ -f $(dirname "$1")/CMakeCache.txt ]] || say "not installing Jolt, as $reason; going on with Bullet"
    return 1
}

# Installs the npm package $2 under the folder $1.
install_node_module() {
    [[ ! -d $1/node_modules/$2 ]] || return 0
    install_packages nodejs:node npm:npm || return 1
    say "installing with npm into $1: $2"
    mkdir -p "$1"
    npm install --prefix "$1" --no-audit --no-fund --no-package-lock --silent "$2" >&2
}
