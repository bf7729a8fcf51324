# Checks the documentation on pull requests, and publishes it to GitHub Pages.
# Under Settings, Pages, set the source to "GitHub Actions".
name: Docs

on:
  pull_request:
  push:
    branches: [@BRANCH@]

permissions:
  contents: read

jobs:
  docs:
    runs-on: ubuntu-latest
    env:
      PROJECT: @FOLDER@
      PORTOLAN_GIT: @SOURCE@ # The git URL to install Portolan from.
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # `history` in portolan.yaml reads tags.
          persist-credentials: false
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/portolan
          key: portolan-${{ runner.os }}-${{ hashFiles('@FILE@') }}
      - if: steps.cache.outputs.cache-hit != 'true'
        # Add --tag or --rev to stay with one version.
        run: cargo install --locked --git "${PORTOLAN_GIT:?set it in @FILE@}" portolan
      - if: github.event_name == 'pull_request'
        run: portolan check "$PROJECT" --format github@BASELINE@
      - if: github.event_name == 'push'
        id: pages
        uses: actions/configure-pages@v5
      - if: github.event_name == 'push'
        run: portolan build "$PROJECT" --out "$RUNNER_TEMP/site" --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site
    permissions:
      contents: read
      pages: read

  publish:
    if: github.event_name == 'push'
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
        uses: actions/deploy-pages@v4
