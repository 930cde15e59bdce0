"""Plain data with read-only queries. Nothing here touches esper, a device or a file."""
