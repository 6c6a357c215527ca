"""Number formats, table layout and plot primitives. They know no workload and no chain."""
