name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/cache@v4
        with:
          path: ~/.cache/skillvet-ci
          key: tools-${{ runner.os }}-${{ hashFiles('.ci/tools') }}
      - run: bash .ci/run

  # The scenarios use symlinks, modes and names that only Linux has all of, so the other systems run
  # the examples through both launchers.
  smoke:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: go test ./cmd/skillvet -run "TestGit|TestWindows"
      - run: bash .ci/run npm_package
        shell: bash
