"""`renderer lab`: edit a liquid or an effect, and see it at once in a real scene."""
