"""What the statistical tests share. It needs no SciPy, so that a log's check starts quickly."""

FALSE_ALARMS = 0.001
LEAST_IN_A_BIN = 25  # The count that a bin must expect, for Pearson's test to hold.


def p_words(p_value: float) -> str:
    """A `p_value` for a sentence, such as "p = 0.03"."""
    return f"p = {p_value:.2g}" if p_value > 1e-12 else "p < 1e-12"
