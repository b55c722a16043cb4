"""From a craving or a link to items on a list. docs/discovery.md describes the steps and the questions."""
