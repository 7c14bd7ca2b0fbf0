"""The one place that reads uploaded files, and writes CSV. Reading takes time, so do it off the event loop."""
