# shellcheck shell=bash
# Gives Rust the standard library of other targets. It is sourced from the repository's root.

add_targets() {
    timeout 300 rustup target add "$@" 2>/dev/null && return
    # Where rustup cannot fetch them, conda-forge has a toolchain with the same targets.
    local tools=$PWD/target/cross-tools packages=(rust "${@/#/rust-std-}") verb=create
    [ ! -d "$tools" ] || verb=install
    [ -d "$tools/lib/rustlib/$1" ] ||
        micromamba "$verb" --yes --quiet --prefix "$tools" --channel conda-forge "${packages[@]/%/=1.96}"
    export PATH="$tools/bin:$PATH"
}
