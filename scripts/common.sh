# What the scripts here and in .ci share. They source it from the root of the checkout.
# shellcheck shell=bash

build_dir=${AMBLE_BUILD_DIR:-build}
jobs=${AMBLE_JOBS:-$(getconf _NPROCESSORS_ONLN)}
# shellcheck disable=SC2034  # used by the scripts
build_packages=(build-essential cmake pkg-config libbullet-dev libjansson-dev libassimp-dev libtinygltf-dev
    libpng-dev libstb-dev libbullet-extras-dev)

# Installs those of the given Debian packages that are missing. On other systems it names them.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing${as_root[*]:+ with sudo}: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

configure() {
    cmake -S . -B "$build_dir" --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        ${JOLT_PREFIX:+"-DJolt_DIR=$JOLT_PREFIX/lib/cmake/Jolt"} "$@"
}

build() {
    cmake --build "$build_dir" --parallel "$jobs" --target "$@"
}
