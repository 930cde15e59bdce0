"""What sources say about devices, and the state that every device component reads."""
