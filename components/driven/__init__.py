"""Actions as data: snapshots, the state of an `Actions` that they drive, and the queue for rollback."""
