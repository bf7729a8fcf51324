# Checks the documentation on pull requests, and publishes it to GitHub Pages.
# Under Settings, Pages, set the source to "GitHub Actions".
name: Docs

on:
  pull_request:
  push:
    branches: [@BRANCH@]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  docs:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    env:
      PROJECT: @FOLDER@
?git      PORTOLAN_GIT: @SOURCE@ # The git URL to install Portolan from.
?archive      PORTOLAN_ARCHIVE: @SOURCE@
?archive      PORTOLAN_SHA256: @CHECKSUM@
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # `--since`, `versions` and `history` read other commits.
          persist-credentials: false
?git      - id: cache
?git        uses: actions/cache@v5
?git        with:
?git          path: ~/.cargo/bin/portolan
?git          key: portolan-${{ runner.os }}-${{ hashFiles('@FILE@') }}
?git      - name: Install Portolan
?git        if: steps.cache.outputs.cache-hit != 'true'
?git        # Add --tag or --rev to stay with one version.
?git        run: cargo install --locked --git "${PORTOLAN_GIT:?set it in @FILE@}" portolan
?archive      - name: Install Portolan
?archive        run: |
?archive          mkdir "$RUNNER_TEMP/portolan" && cd "$RUNNER_TEMP/portolan"
?archive          curl --fail --silent --show-error --location --output archive.tar.gz "$PORTOLAN_ARCHIVE"
?archive          echo "$PORTOLAN_SHA256  archive.tar.gz" | sha256sum --check
?archive          tar -xzf archive.tar.gz --strip-components 1
?archive          echo "$PWD" >> "$GITHUB_PATH"
?releases      - name: Fetch the releases
?releases        run: gh api --paginate "repos/$GITHUB_REPOSITORY/releases" > "$PROJECT/$RELEASES"
?releases        env:
?releases          GH_TOKEN: ${{ github.token }}
?releases          RELEASES: @RELEASES@

      - name: Check the change
        if: github.event_name == 'pull_request'
        run: |
          check=(portolan check "$PROJECT" --since "origin/$GITHUB_BASE_REF")
          "${check[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
          "${check[@]}" --format github

      - if: github.event_name != 'pull_request'
        id: pages
        uses: actions/configure-pages@v5
      - name: Build every version
        if: github.event_name != 'pull_request'
        run: |
          mkdir "$RUNNER_TEMP/site"
          # The versions that were published on a gh-pages branch stay.
          if git cat-file -e origin/gh-pages:versions.json 2> /dev/null; then
            git archive origin/gh-pages | tar -x -C "$RUNNER_TEMP/site"
          fi
          portolan build "$PROJECT" --out "$RUNNER_TEMP/site" --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
          include-hidden-files: true # Such as .well-known.

  publish:
    if: github.event_name != 'pull_request'
    needs: docs
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
