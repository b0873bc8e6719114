"""The routes: one blueprint for each feature. Every address on the site is written here alone."""
