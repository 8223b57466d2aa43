"""Prints pip's constraints for the lowest version of each dependency that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in [*project["dependencies"], *project["optional-dependencies"]["print"]]:
    print(re.sub(r">=([^,]+).*", r"==\1", requirement))
