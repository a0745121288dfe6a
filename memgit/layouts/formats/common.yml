# What every layout starts from. A layout's own file overrides it, key by key.
globs:
  scaffolding:
    - "**/{readme,readme.*,template,_template*,*.{example,template,sample}}.md"
    - "**/{,_}{templates,examples}/**"
  # A hidden folder holds what some tool has copied or thrown away.
  archives: ["**/{,_}archive{,d}{,s}/**", "**.archive.md", "**/.*/**"]
  memory_folder: ["**/{,*[._-]}memor{y,ies}{,/**}"]
  day: ["[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"]
# Writers carry one format's fields into another, so these count in every layout.
fields:
  verified: verified
  confidence: conf
  topics: topics
  relevance: relevance
  processed: recapped
  created: [created_at, created]
  updated: [updated_at, last_updated_at, updated]
  saved: modified
  expires: expires
  opened: detected_at
  closed: resolved_at
  stale_status: needs-review
  recap_type: session-recap
log_folder: logs
audit_log: archive/memgit-{date:%Y-%m}.md
audit_starter: "# Memory upkeep, {date:%Y-%m}\n"
archive: archive
