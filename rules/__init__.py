"""The rules of the games, and the referee that applies them. Knows neither Discord nor SQL."""
