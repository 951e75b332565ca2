name: Speed

on: pull_request

permissions:
  contents: read

jobs:
  regression:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: make bench-regression BASE="$BASE"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
