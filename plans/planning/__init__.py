"""Asking for a plan, and choosing its meals from the library."""
