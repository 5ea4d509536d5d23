"""`python train.py RECIPE`, also under `accelerate launch`. The same as `coqe train`."""

import sys

from app_coqe.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "train")
    main()
