# GitHub turns off a scheduled workflow after 60 days without activity in a public repository.
# In a file of its own, the schedule cannot take the checks of each push with it.
name: Newest Python and libraries

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: python:3 # the newest release, on Debian
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: latest
      - name: Move every pin to its newest release
        run: make pins
      - run: .ci/run
