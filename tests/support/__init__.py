"""What several tests share. The benchmarks use its boards and its browser too."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
