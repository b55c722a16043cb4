"""Django's wiring, and the layers that every app stands on. docs/architecture.md has a map."""

__version__ = "0.2.0"
