"""Working menus from their own actions."""
