"""What a game implements, and what it is handed. `game.Game` gathers the parts."""
