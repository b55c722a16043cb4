"""From an empty plan to a finished one. `orchestrator.py` runs the steps that `steps.py` lists."""
