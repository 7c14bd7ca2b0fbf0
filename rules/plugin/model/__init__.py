"""What a game's rules are handed: the scene, sheets and the fight."""
