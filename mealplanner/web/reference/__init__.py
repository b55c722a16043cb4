"""The API's reference page, drawn from its OpenAPI schema."""
