"""Numbers and units: reading, converting and writing them."""
