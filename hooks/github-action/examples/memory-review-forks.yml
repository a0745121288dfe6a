# Add this beside memory-review.yml to comment on pull requests from forks too.
# The job holds a token that can write. memgit reviews the fork's commits again, as data. It checks
# none of them out, and takes no artifact, which the fork could have forged: add no step that does.
name: Memory review for forks

on:
  workflow_run:
    workflows: [Memory review]
    types: [completed]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: memory-review-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}
  cancel-in-progress: true

jobs:
  review:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: OWNER/memgit/hooks/github-action@REF
