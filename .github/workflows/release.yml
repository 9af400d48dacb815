name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and tests, and publishes nothing
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - if: github.event_name == 'push'
        name: The tag must be the version in Cargo.toml
        run: test "$GITHUB_REF_NAME" = "v$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[0].version')"
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: scripts/package.sh dist
      - run: python3 packaging/check.py dist
      - if: runner.os == 'Linux'
        name: The LGPL asks for the source of the C library that is linked in
        working-directory: dist
        run: |
          sudo sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/ubuntu.sources
          sudo apt-get update
          apt-get source --download-only "glibc=$(dpkg-query --show --showformat '${Version}' libc6-dev)"
      # The next job makes these two again, for all platforms.
      - run: rm dist/kalah-lab-[0-9]*.tgz dist/SHA256SUMS
      - uses: actions/upload-artifact@v7
        with:
          name: platform-${{ matrix.runner }}
          path: dist

  join:
    needs: [checks, build]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v7
        with:
          pattern: platform-*
          path: platforms
      - run: mkdir dist && for platform in platforms/*; do cp "$platform"/* dist; done
      - run: python3 packaging/pack.py --join dist
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: dist

  publish:
    if: github.event_name == 'push'
    needs: join
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write # npm and PyPI trust this workflow, so there is no token to keep
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release
          path: dist
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Publish to npm, with the launcher last, and leave out what is there already
        run: |
          for tarball in ./dist/kalah-lab-[a-z]*.tgz ./dist/kalah-lab-[0-9]*.tgz; do
            package=$(tar -xOf "$tarball" package/package.json | jq -r '.name + "@" + .version')
            [ -n "$(npm view "$package" version 2>/dev/null)" ] || npm publish "$tarball" --access public
          done
      - run: mkdir wheels && cp dist/*.whl wheels
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
          skip-existing: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
