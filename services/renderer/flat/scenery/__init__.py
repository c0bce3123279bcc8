"""What lies behind and under the actors: `backdrops` or `hills`, the `floor` and the `ground`, and `shadows` on it."""
