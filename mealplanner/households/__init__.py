"""Accounts, and the people whom a household feeds."""
