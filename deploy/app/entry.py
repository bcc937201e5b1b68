"""The built folder's program: `heraut`, whose command is `start` unless another is given."""

import multiprocessing
import os
import sys

from service.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    # The browser that we open must not load the folder's own libraries.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    sys.argv[1:] = sys.argv[1:] or ["start"]
    main()
