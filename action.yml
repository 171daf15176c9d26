name: thoughtlint
description: Check written reasoning, annotate each finding on its line, and sum the runs up in the job's summary.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: The files and folders to check, one a line. By default, all of the working directory.
    default: ""
  args:
    description: Flags for both `check` and `report`, such as `--no-suppressions`. They are split at white space.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false # The job's later steps keep their own Python.

    - id: install
      name: Install thoughtlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With -I, no file of the repository under check can pass for a module.
      run: |
        home="$RUNNER_TEMP/thoughtlint"
        scripts="$home/bin"
        if [ "$RUNNER_OS" = Windows ]; then scripts="$home/Scripts"; fi
        "$PYTHON" -I -m venv "$home"
        "$scripts/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "program=$scripts/thoughtlint" >>"$GITHUB_OUTPUT"

    - name: Check the reasoning
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        THOUGHTLINT: ${{ steps.install.outputs.program }}
        ARGS: ${{ inputs.args }}
        PATHS: ${{ inputs.paths }}
      run: |
        read -r -a flags <<<"${ARGS//$'\n'/ }"
        set -- "${flags[@]}" --
        while read -r path; do
          if [ -n "$path" ]; then set -- "$@" "$path"; fi
        done <<<"$PATHS"

        status=0
        "$THOUGHTLINT" check --format github "$@" || status=$?

        commit=$(git rev-parse HEAD 2>/dev/null) || commit=$GITHUB_SHA
        link="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$commit/{path}?plain=1#L{line}"
        if ! "$THOUGHTLINT" report --format markdown --link "$link" "$@" >>"$GITHUB_STEP_SUMMARY" && [ "$status" != 2 ]; then
          echo "::warning title=thoughtlint::The summary could not be written. This step's log says why."
        fi
        exit "$status"
