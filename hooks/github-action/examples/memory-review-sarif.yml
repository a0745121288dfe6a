# Use this instead of memory-review.yml to send the findings to code scanning too.
name: Memory review

on: pull_request

permissions:
  actions: read # The upload needs it in a private repository.
  contents: read
  pull-requests: write
  security-events: write

concurrency:
  group: memory-review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: OWNER/memgit/hooks/github-action@REF
        with:
          sarif-file: memory.sarif
      # An error fails the step above, and that is when the upload matters.
      - if: always() && hashFiles('memory.sarif') != ''
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: memory.sarif
          category: memgit
