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
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy && rustup default 1.95
      - uses: Swatinem/rust-cache@v2.9.2
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
      - run: command -v mdbook || cargo install --locked mdbook --version '^0.5'

      - if: runner.os == 'Linux'
        run: .ci/run && .ci/full
      # These runners may have no graphics adapter. Without the variable CI, a test that needs one is skipped.
      - if: runner.os != 'Linux'
        run: env -u CI cargo test --release --locked
      - if: runner.os != 'Linux'
        run: archive=$(.ci/archive) && .ci/try archive "$archive"

      - if: runner.os != 'Linux'
        run: pipx install maturin && .ci/wheel

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: |
            target/archive/*.tar.gz
            target/archive/*.zip
            target/wheels/*.whl

      - if: runner.os == 'Linux'
        run: cp -R target/archive/*/site target/pages
      - if: runner.os == 'Linux'
        uses: actions/upload-pages-artifact@v4
        with:
          path: target/pages

  pages:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "{ubuntu,windows,macos}-*"
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/*/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
