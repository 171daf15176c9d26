name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: python -m pip install uv
      - name: Test with the versions that the extension will pin
        run: uv run pytest
      - name: Build the wheel
        run: uv build --wheel
      - name: Check that the wheel runs, and that the tag names its version and the extension's
        run: |
          wheel=$(uv tool run --from dist/*.whl thoughtlint --version)
          extension=$(node --print 'require("./editors/vscode/package.json").version')
          if [ "v${wheel#thoughtlint }" != "$GITHUB_REF_NAME" ] || [ "v$extension" != "$GITHUB_REF_NAME" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the wheel is $wheel and the extension $extension."
            exit 1
          fi
      - name: Build the extension
        run: |
          npm --prefix editors/vscode ci
          npm --prefix editors/vscode run package
          mv editors/vscode/thoughtlint.vsix "dist/thoughtlint-${GITHUB_REF_NAME#v}.vsix"
      - uses: actions/upload-artifact@v7
        with:
          name: thoughtlint-${{ github.ref_name }}
          path: |
            dist/*.whl
            dist/*.vsix
          if-no-files-found: error
