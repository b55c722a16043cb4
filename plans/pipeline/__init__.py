"""From an empty plan to a finished one. `orchestrator.py` runs the steps that `steps.py` lists."""

from pathlib import Path


def prompt(name: str) -> str:
    return (Path(__file__).parent / "prompts" / f"{name}.txt").read_text(encoding="utf-8")
