"""Records as Label Studio tasks, and corrected tasks as records."""
