"""Publish the model, the dataset or the metric: `python push_to_hub.py model owner/name`."""

import sys

import typer

from app_coqe.hub import push

if __name__ == "__main__":
    try:
        typer.run(push)
    except (ValueError, OSError) as error:
        sys.exit(f"Error: {error}")
