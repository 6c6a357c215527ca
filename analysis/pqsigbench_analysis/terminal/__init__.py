"""What the commands print. It words findings, and decides nothing."""
