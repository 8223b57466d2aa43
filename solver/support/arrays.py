"""Short names for the kinds of NumPy array that the code passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Points = NDArray[np.complex128]
