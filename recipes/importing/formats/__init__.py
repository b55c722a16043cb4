"""Recipe files, one format a module. Nothing here needs a database or the network."""
