"""Finds what to compile in a submission's folders, and how its three functions are declared.

CMake runs it on the host, so it keeps to Python 3.9 and the standard library.
"""
