"""What each agent loads on this machine when a session starts, and which stores none loads."""

LOCAL_SETTINGS = ".claude/settings.local.json"
