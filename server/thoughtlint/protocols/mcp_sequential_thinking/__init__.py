"""The `mcp-sequential-thinking` protocol."""
