"""The one route from stored runs and chain files to a folder of CSV tables."""
