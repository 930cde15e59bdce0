"""The first system: it drains the sources into one ordered list of observations."""
