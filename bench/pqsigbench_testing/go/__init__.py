"""A current Go for the tests, and the checks of our Go code."""
