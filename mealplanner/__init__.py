"""Project wiring, and the layers that every app stands on."""
