"""The one logger that the plugin reports problems to."""

import logging

log = logging.getLogger("engine_plugin")
