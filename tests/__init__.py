import os

# The tests run on every core already, and threads that wait for one are far slower than none.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
