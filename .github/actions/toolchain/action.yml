name: Set up the toolchain
description: Node, and a cache of what the project's commands install, compile and have linted.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        # The oldest Node that the package supports. The actions themselves run on Node 24.
        node-version: 20
        cache: npm
    - uses: actions/cache@v5
      with:
        path: ~/.cache/banditscope
        key: ${{ github.job }}-${{ hashFiles('tools/setup/**') }}-${{ hashFiles('engine/**') }}
        restore-keys: ${{ github.job }}-${{ hashFiles('tools/setup/**') }}-
