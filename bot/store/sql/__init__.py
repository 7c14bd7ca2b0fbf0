"""What is inside a file: its tables, and the reads and writes that run on its thread."""
