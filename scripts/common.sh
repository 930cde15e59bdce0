# Shared by play, test and bench: system packages, and a virtual environment with the project in it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PATH=$PATH:/usr/sbin
unset PYTHONDONTWRITEBYTECODE # the tests start hundreds of games, and each would compile its libraries again

GAME_PACKAGES=(libgl1 libglu1-mesa libgl1-mesa-dri libfontconfig1 fonts-dejavu-core libxkbcommon-x11-0 libx11-data)
SCREEN_PACKAGES=(xvfb openbox x11-xkb-utils xkb-data)
KERNEL_PACKAGES=(qemu-system-x86 kmod)

need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so these or their equivalents are taken to be installed: $*"
        return
    fi
    local missing=() package sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing these system packages with apt-get: ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get -qq update
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# need_project [EXTRA]
need_project() {
    local stamp=.venv/installed-${1:-core}
    if ! cmp -s pyproject.toml "$stamp"; then
        # python-evdev is built from source on all but x86-64.
        python3 -c 'import ensurepip, os, sysconfig; assert os.path.exists(sysconfig.get_path("include") + "/Python.h")' \
            2>/dev/null || need_packages python3 python3-venv python3-dev
        [[ $(uname -m) == x86_64 ]] || { command -v cc >/dev/null && [[ -e /usr/include/linux/input.h ]]; } || need_packages gcc libc6-dev
        echo "Installing the project into .venv"
        [[ -x .venv/bin/pip ]] || python3 -m venv .venv
        .venv/bin/pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}"
        cp pyproject.toml "$stamp"
    fi
    export PATH=$PWD/.venv/bin:$PATH
}

# The first run unpacks Debian's kernel, which takes root.
need_kernel() {
    need_packages "${KERNEL_PACKAGES[@]}"
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}
    [[ ! -d $cache/with-kernel/ready ]] || return 0
    echo "Downloading Debian's kernel and busybox into $cache/with-kernel. They are unpacked, not installed."
    ((EUID != 0)) || return 0
    mkdir -p "$cache/with-kernel"
    sudo XDG_CACHE_HOME="$cache" scripts/with-kernel true
    sudo chown -R "$EUID" "$cache/with-kernel"
}
