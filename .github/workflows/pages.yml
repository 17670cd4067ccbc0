name: Test and deploy

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# A branch's runs go in order, so that an older commit is never deployed over a newer one.
concurrency: ${{ github.workflow }}-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # .ci/run installs Debian's browsers; Ubuntu's are snaps.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      # Firefox will not run as root in another user's home, and the runner sets HOME to one.
      - run: HOME=/root bash .ci/run

  build:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pages: read
    # A re-run keeps earlier artifacts, and deploy-pages refuses two of a name. The name is an output
    # so that a re-run of the deploy job alone still finds it.
    outputs:
      artifact: github-pages-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v6
      # The runner has a recent enough Python and Node.
      - run: >-
          python3 -m trefoil build --issues-url "$ISSUES_URL" --site-url "$SITE_URL"
          --title="$SITE_TITLE" --game "$SITE_GAME" --lang "$SITE_LANGUAGE"
        env:
          SITE_TITLE: ${{ vars.SITE_TITLE || 'Trefoil' }}
          SITE_GAME: ${{ vars.SITE_GAME || 'trefoil' }}
          SITE_LANGUAGE: ${{ vars.SITE_LANGUAGE || 'en' }}
          ISSUES_URL: ${{ github.server_url }}/${{ github.repository }}/issues/new
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          name: github-pages-${{ github.run_attempt }}
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
        with:
          artifact_name: ${{ needs.build.outputs.artifact }}
