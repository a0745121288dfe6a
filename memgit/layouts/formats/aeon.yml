# Aeon: one curated MEMORY.md, daily logs, topic files and issues.
- {file: logs/$day*.md, beside: MEMORY.md}
- {file: logs/$day*.md, at: "**/memory"}
# A new fork has no log yet.
- {file: MEMORY.md, at: memory, holds: '(?is)\A.{0,483}last consolidated'}
---
title: Aeon
default_root: memory
parts:
  scaffolding: {files: $scaffolding, role: scaffold}
  archives: {files: $archives, role: archive}
  core: {files: MEMORY.md, role: core}
  indexes: {files: "{topics,issues}/index.md", role: index}
  logs: {files: logs/**, role: log, naming: ['\d{4}-\d\d-\d\d.*', YYYY-MM-DD.md]}
  histories: {files: topics/*-history.md, role: archive}
  topics: {files: topics/**, role: note}
  issues:
    files: issues/ISS-*
    role: record
    schema:
      required: [id, title, status]
      block_optional: true
      choices: {severity: [critical, high, medium, low]}
      customary: {status: [open, investigating, fixing, resolved, closed, wontfix, fixed]}
      dates: [detected_at, resolved_at]
    naming: ['ISS-\d+\.md', ISS-NNN.md]
    is_history: true
  records: {files: "**", role: record}
always_loaded: MEMORY.md
budget: {lines: 50}
indexes:
  topics/index.md:
    covers: [topics, histories]
    pointer: markdown
    item: "[{title}]({link}) - {description}"
    section: Reference
    starter: "# Reference\n"
  issues/INDEX.md:
    covers: [issues]
    pointer: null
    section: Open
    closed: [Resolved, [resolved, closed, wontfix, fixed]]
link_root: topics
daily_log: logs/{date}.md
audit_log: logs/{date}.md
audit_starter: "# {date}\n"
note: topics/{slug}.md
starter:
  MEMORY.md: |
    # Long-term Memory
    *Last consolidated: never*

    ## About This Repo

    ## Recent Articles
    | Date | Title | Topic |
    |------|-------|-------|

    ## Recent Digests
    | Date | Type | Key Topics |
    |------|------|------------|

    ## Skills Built
    | Skill | Date | Notes |
    |-------|------|-------|

    ## Lessons Learned

    ## Next Priorities
