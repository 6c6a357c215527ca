"""Columns, CSV files and `Report`, and the tables about hosts. None of it imports a workload."""
