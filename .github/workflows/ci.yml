name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # The archive needs a C library as new as its builder's, so Linux is the older Ubuntu.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: command -v mdbook || cargo install --locked mdbook --version '^0.5'

      - if: runner.os == 'Linux'
        run: .ci/run
      # These runners may have no graphics adapter, and without CI a test that needs one is skipped.
      - if: runner.os != 'Linux'
        run: env -u CI cargo test --release --locked

      - run: archive=$(.ci/archive) && .ci/try archive "$archive"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            target/archive/*.tar.gz
            target/archive/*.zip

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
