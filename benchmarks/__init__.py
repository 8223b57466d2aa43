"""Speed, as ratios to peers in the same run. See docs/speed.md."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # One core, for us and for the peers.
