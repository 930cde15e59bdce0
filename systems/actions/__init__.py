"""The third system: it turns the devices' edges into the actions' edges."""
