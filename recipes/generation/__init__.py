"""Finding a recipe for a drafted title, or having a model write one."""
