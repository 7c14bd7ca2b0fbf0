"""House rules: a campaign's own weapons, armour, modifiers, skills, conditions and range tables."""
