"""`explore.html`: one file that shows answers which were worked out beforehand."""
