# For an Aeon agent, in place of its memory-flush or reflect skill. It commits straight to the branch.
# Copy to .github/workflows/, and replace OWNER and REF with the memgit repository and commit you use.
name: Memory flush

on:
  schedule:
    - cron: "47 23 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: read # Decay asks which of those that memory lists are still open.

concurrency: memory-upkeep

jobs:
  flush:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Install
        run: |
          npm install --global @anthropic-ai/claude-code
          pipx install git+https://github.com/OWNER/memgit@REF
      # `init` turns on the merge driver, for a skill that logs while the writer is at work.
      - name: Set up
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          memgit init
          git add .memgit.yml .gitattributes
          git diff --cached --quiet || git commit --quiet -m "Adopt memgit"
      - name: Upkeep
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          CLAUDE_CODE_OAUTH_TOKEN: ${{ secrets.CLAUDE_CODE_OAUTH_TOKEN }}
          GH_TOKEN: ${{ github.token }}
        run: memgit upkeep --with claude --commit
      # It takes no side: if a skill changed the same entry, the job fails and the next run redoes it.
      - name: Push what landed
        if: ${{ !cancelled() }}
        run: |
          for attempt in 1 2 3 4 5; do
            git pull --rebase
            git push && exit 0
            sleep "$attempt"
          done
          exit 1
      # Upkeep does not report faults, so this is what tells you of a secret or a conflict marker.
      - name: Check
        if: ${{ !cancelled() }}
        run: memgit check
