"""Games as the codes that links carry."""
