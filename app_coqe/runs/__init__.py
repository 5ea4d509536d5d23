"""Running a model over many reviews, with progress and resume, here or on a cluster."""
