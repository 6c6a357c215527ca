"""One module for each workload, named after its CSV table."""
