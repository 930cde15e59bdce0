"""The component that makes a pad a mouse."""
