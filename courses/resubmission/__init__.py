"""Forms that are sent twice, or after their session has ended. Any form with {% csrf_token %} is covered."""
