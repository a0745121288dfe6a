"""What each agent loads on this machine when a session starts, and which stores none loads."""
