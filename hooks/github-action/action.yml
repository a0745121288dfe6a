name: memgit
description: Review what a pull request changes in an agent's memory, or propose its upkeep or a recap.
branding:
  icon: book-open
  color: purple

inputs:
  command:
    description: "`review` a pull request, or open one with the `upkeep` that is due or the `recap` of what a push merged."
    default: review
  comment:
    description: Keep the review as one comment on the pull request (`true` or `false`).
    default: "true"
  sarif-file:
    description: Also write the review's findings to this file, as SARIF.
    default: ""
  writer:
    description: For `upkeep`, `claude`, `codex` or a command that an earlier step installed.
    default: ""
  token:
    description: The token that comments and opens pull requests.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # The job's own Python stays as it is. So each step below names this one's library folder,
    # without which it starts only on GitHub's own runners, and not in a container.
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    # -I keeps the checked-out repository, which may be a stranger's, off Python's import path.
    - name: Install memgit
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        if [ "$RUNNER_OS" = Windows ]; then scripts=Scripts; else scripts=bin; fi
        "$PYTHON" -I -m venv "$RUNNER_TEMP/memgit"
        "$RUNNER_TEMP/memgit/$scripts/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH/../.."

    - name: Run memgit
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PYTHON: ${{ steps.python.outputs.python-path }}
        MEMGIT_ACTION_WRITER: ${{ inputs.writer }}
        MEMGIT_COMMAND: ${{ inputs.command }}
        MEMGIT_COMMENT: ${{ inputs.comment }}
        MEMGIT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        if [ "$RUNNER_OS" = Windows ]; then scripts=Scripts; else scripts=bin; fi
        # In a container another user owns the workspace, and checkout trusts it for its own step only.
        n=${GIT_CONFIG_COUNT:-0}
        export "GIT_CONFIG_KEY_$n=safe.directory" "GIT_CONFIG_VALUE_$n=$GITHUB_WORKSPACE" GIT_CONFIG_COUNT=$((n + 1))
        "$RUNNER_TEMP/memgit/$scripts/memgit" github "$MEMGIT_COMMAND"
