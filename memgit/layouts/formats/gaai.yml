# GAAI: an index of backticked paths over categories of durable and ephemeral files.
- {file: contexts/memory/index.md, store: contexts/memory, at: "**/.gaai{,/**}"}
- {file: contexts/memory/index.md, store: contexts/memory, holds: '(?is)\A.{0,1988}memory_index'}
---
title: GAAI
default_root: .gaai/project/contexts/memory
parts:
  scaffolding: {files: $scaffolding, role: scaffold}
  archives: {files: $archives, role: archive}
  indexes:
    files: "index{,-decisions}.md"
    role: index
    schema: &ordinary {dates: &dates [created_at, updated_at, last_updated_at], lists: [tags]}
  sessions: {files: sessions/**, role: session, schema: *ordinary}
  summaries: {files: summaries/**, role: summary, schema: *ordinary}
  decisions:
    files: decisions/**/DEC-*
    role: note
    schema:
      required: [id, title, status]
      block_optional: true
      choices: {level: [strategic, architectural, operational]}
      customary: {status: [active, superseded]}
      dates: *dates
      lists: [tags]
    naming: ['DEC-\d.*', DEC-N.md]
  notes:
    files: "**"
    # Indexes also list artefacts, which lie beside the store and are not memory.
    except: "{artefacts,contexts,.gaai}/**"
    role: note
    schema: *ordinary
always_loaded: index.md
indexes:
  index.md:
    covers: [notes, decisions, summaries]
    pointer: code
    columns: [File, Category, ID, Last updated]
    section: Active Files
    stamp: updated_at
# A large registry moves to a file of its own, and each domain keeps its own index.
sub_indexes: {files: [index-decisions.md, domains/*/index.md], pointer: code}
link_habit: code
note: patterns/{slug}.md
note_fields:
  type: memory
  category: patterns
  id: PATTERNS-{slug}
  tags: "{topics}"
  created_at: "{date}"
  updated_at: "{date}"
session: sessions/{date}-{slug}.md
session_fields:
  type: memory
  category: session
  id: SESSION-{date}-{slug}
  tags: "{scope}"
  created_at: "{date}"
  updated_at: "{date}"
session_pass: summarize sessions
categories:
  index: index.md
  sessions: sessions
  summaries: summaries
  decisions: decisions
  decision_log: decisions/_log.md
starter:
  index.md: |
    ---
    type: memory_index
    id: MEMORY-INDEX
    updated_at: {date}
    ---

    # Memory Map

    ## Active Files

    | File | Category | ID | Last updated |
    |---|---|---|---|
