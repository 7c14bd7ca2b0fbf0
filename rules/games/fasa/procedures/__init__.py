"""The book's own procedures and generators."""
