"""What `report` shows of each run, and its formats."""
