"""The gate, what a person's rules cover, and the rules that may dismiss a word."""
