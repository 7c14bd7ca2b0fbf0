"""The book's chains of rolls for worlds, creatures, civilisations and people."""
