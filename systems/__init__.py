"""The esper processors (platform, input, actions, fixed step) and the rules that they apply."""
