"""From ingredient lines to things to buy, and their sums. No Django here."""
