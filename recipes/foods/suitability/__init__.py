"""What a recipe costs, whom it suits, when it is in season and how it keeps."""
