"""How django-allauth and Django are set to handle accounts."""
