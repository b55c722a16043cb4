class CannotScan(Exception):
    """Its words follow the file's name: "is locked with a password"."""
