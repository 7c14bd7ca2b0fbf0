"""The sheet, and making and improving a character."""
