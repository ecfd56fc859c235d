name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os == 'macOS'
        run: brew install poppler
      - if: runner.os != 'Linux'
        run: cargo test --locked

  package:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        # The .deb needs a C library at least as new as that of the system that built it.
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: packaging/build
      - if: runner.os != 'Linux'
        run: |
          archive="ninefold-${GITHUB_REF_NAME#v}-$RUNNER_ARCH-$RUNNER_OS"
          cargo install --locked --no-track --path . --root "$archive"
          cp -R README.md CHANGELOG.md CONTRIBUTING.md LICENSE docs "$archive"
          mkdir -p target/packages
          tar -czf "target/packages/$archive.tar.gz" "$archive"
      - uses: actions/upload-artifact@v4
        with:
          name: ninefold-${{ runner.os }}
          path: target/packages
