"""What all components are built on: their base classes, names, vectors and files."""

import logging

logger = logging.getLogger("engine_plugin")
