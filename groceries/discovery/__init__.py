"""From a craving or a link to items on a list. docs/api.md describes the questions and events."""
