name: Check and publish

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: python:3.15 # Debian packages Chromium; Ubuntu has it only as a snap
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: .ci/run
      - name: Add the Binder and feedback buttons
        if: github.event_name == 'push' && github.ref == 'refs/heads/main'
        run: make book
        env:
          BOOK_REPO_URL: ${{ github.server_url }}/${{ github.repository }}
          REQUIRE_RUNTIME: 1
      - uses: actions/upload-pages-artifact@v5
        if: github.event_name == 'push' && github.ref == 'refs/heads/main'
        with:
          path: _build/html

  # The README's route without make. This job has not yet been run, so publishing does not wait for it.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: python -m pip install --requirement requirements.txt
      - run: python -m book._ext book
      - name: Compare a new run of each notebook with its stored outputs
        run: python -m pytest book

  publish:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages # one at a time, but in no fixed order
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - name: Go on only if Pages is on, and this is still the newest commit
        id: ready
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          newest=$(gh api "repos/$GITHUB_REPOSITORY/commits/heads/main" --jq .sha)
          if ! source=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type 2>&1); then
            [[ $source == *"HTTP 404"* ]] || { echo "$source"; exit 1; }
          fi
          if [ "$source" != workflow ]; then
            echo "::notice::Not published. Under Settings > Pages, set the source to GitHub Actions."
          elif [ "$newest" != "$GITHUB_SHA" ]; then
            echo "::notice::Not published: main has moved on to $newest."
          else
            echo "publish=yes" >> "$GITHUB_OUTPUT"
          fi
      - id: pages
        if: steps.ready.outputs.publish == 'yes'
        uses: actions/deploy-pages@v5
