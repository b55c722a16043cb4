"""People's own assistants, which reach a household over MCP."""
