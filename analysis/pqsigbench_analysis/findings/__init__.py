"""What the tables show, each thing decided once: rankings, a chain's answer, claims and changes."""
