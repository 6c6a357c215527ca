"""Published claims, and the verdicts that a report gives on them."""
