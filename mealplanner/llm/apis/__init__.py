"""The two APIs that model servers speak: how a request is written in each, and how its reply is read."""
