"""What runs over time: illness, poison, flame, acid and water."""
