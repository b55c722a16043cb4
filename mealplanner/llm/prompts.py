"""Instructions for the model are text files, in a `prompts` folder beside the code that asks."""

from pathlib import Path


def prompt(name: str, *, beside: str) -> str:
    return (Path(beside).parent / "prompts" / f"{name}.txt").read_text(encoding="utf-8")
