# Publishes the playground to GitHub Pages, so that a fork is a playground. docs/guides/sharing.md says how to turn it on.
name: Publish the playground

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    # Pages takes a site from the default branch only, whatever that is called.
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    # The system that the project is tested on, whose Emscripten does not change from one run to the next.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      # The site's links start with the address that it is served from, so the build need not know it.
      - run: ./dev build site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
