"""Swaps that let a blocked recipe through. Nothing here passes a recipe: the gate reads the result afresh."""
