# Copy to .github/workflows/, and replace OWNER and REF with the memgit repository and commit you use.
# In the repository's settings, allow GitHub Actions to create pull requests.
name: Memory upkeep

on:
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: memory-upkeep

jobs:
  upkeep:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      # To run without a model, delete this step, `writer` and `env`.
      - run: npm install --global @anthropic-ai/claude-code
      - uses: OWNER/memgit/hooks/github-action@REF
        with:
          command: upkeep
          writer: claude
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
