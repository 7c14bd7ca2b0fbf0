"""Characters and campaigns as files, in and out."""
