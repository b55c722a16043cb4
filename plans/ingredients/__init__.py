"""What recipes ask for, as it is bought. The stock and the shopping lists both count with this."""
