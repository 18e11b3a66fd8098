# A tag such as v0.4.0 makes a GitHub release, and publishes to each store whose token is set.
# See docs/publishing.md. Every step can be run again, so a job that failed halfway can be repeated.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Check the tag, and take the release's notes from the changelog
        run: |
          mkdir "$RUNNER_TEMP/packages"
          node build/release-notes.js "$GITHUB_REF_NAME" > "$RUNNER_TEMP/packages/notes.md"
      - run: npm run test:fast
      - run: npm run test:unit -- test/unit/package/*.test.ts
      - name: Package
        run: |
          repository="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npm run package:all -- --out "$RUNNER_TEMP/packages" --repository "$repository"
          npm pkg set repository.type=git "repository.url=git+$repository.git"
          npm pack --pack-destination "$RUNNER_TEMP/packages"
      - uses: actions/upload-artifact@v6
        with:
          name: packages
          path: ${{ runner.temp }}/packages

  release:
    needs: package
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: packages
      - name: Attach the packages to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" > /dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md
          gh release upload "$GITHUB_REF_NAME" --clobber ./*.vsix ./*.tgz

  publish:
    name: Publish to ${{ matrix.store }}
    needs: release
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { store: the Marketplace, secret: VSCE_PAT }
          - { store: Open VSX, secret: OVSX_PAT }
          - { store: npm, secret: NPM_TOKEN }
    env:
      HAS_TOKEN: ${{ secrets[matrix.secret] != '' }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: packages
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - if: env.HAS_TOKEN == 'false'
        run: echo "::notice::Not published to ${{ matrix.store }}, since ${{ matrix.secret }} is not set."
      - if: env.HAS_TOKEN == 'true' && matrix.secret == 'VSCE_PAT'
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}
        run: npx --yes @vscode/vsce@3.9.2 publish --skip-duplicate --packagePath ./*.vsix
      - if: env.HAS_TOKEN == 'true' && matrix.secret == 'OVSX_PAT'
        env:
          OVSX_PAT: ${{ secrets.OVSX_PAT }}
        run: npx --yes ovsx@1.5.0 publish --skip-duplicate --packagePath ./*.vsix
      - if: env.HAS_TOKEN == 'true' && matrix.secret == 'NPM_TOKEN'
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          if [ -n "$(npm view "framepull@${GITHUB_REF_NAME#v}" version 2> /dev/null)" ]; then
            echo "This version is published already."
            exit
          fi
          registry="$(npm config get registry)"
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm publish ./*.tgz
