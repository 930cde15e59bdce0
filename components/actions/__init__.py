"""The `Actions` component: its queries, captures and prompts."""
