# shellcheck shell=bash
# Installs what the checks need. It is written for Debian and Ubuntu, with micromamba, Node and Python.
# `.ci/run` and `.ci/full` source it from the repository's root.

# With CI set, a test that needs a display or an adapter fails instead of skipping.
export CI=true

packages=(gcc libc6-dev xvfb xdotool mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6
    libegl1 libgl1-mesa-dri)
command -v chromium >/dev/null || command -v google-chrome >/dev/null || packages+=(chromium fonts-dejavu-core)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    root=()
    [ "$(id -u)" = 0 ] || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

# conda-forge has these ready built.
tools="$PWD/target/tools"
export PATH="$tools/bin:$PATH"
if ! { command -v mdbook && command -v actionlint && command -v shellcheck; } >/dev/null; then
    micromamba create --yes --quiet --prefix "$tools" --channel conda-forge 'mdbook=0.5' actionlint shellcheck
fi

# The tools for Python have an environment of their own, and are the Python that the tests use.
[ -x target/python/bin/pip ] || python3 -m venv target/python
target/python/bin/pip install --quiet --disable-pip-version-check --requirement python/requirements.txt
export PATH="$PWD/target/python/bin:$PATH"

# Runs a command, and says how long it took.
timed() {
    local started=$SECONDS
    "$@"
    echo "== $((SECONDS - started)) s: $*" >&2
}
