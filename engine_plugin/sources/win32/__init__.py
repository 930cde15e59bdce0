"""What Windows knows about the keyboard."""
