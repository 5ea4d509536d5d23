"""The `coqe` command: files in and out, long runs and the report."""
