"""From a request for scoring to stored suggestions.

Pages use `requests`, `status`, `explanations` and `trials`, which load no model. The rest runs in workers.
"""
