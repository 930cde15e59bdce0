"""What a game reads. Nothing here touches esper, a device or a file."""
