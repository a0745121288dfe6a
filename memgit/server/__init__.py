"""`memgit mcp`: `Memory` as the tools of an MCP server. It needs the extra `mcp`."""
