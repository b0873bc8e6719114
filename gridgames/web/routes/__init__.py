"""The routes: one blueprint for each feature."""
