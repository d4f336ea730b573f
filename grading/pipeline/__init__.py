"""From a request for scoring to stored suggestions.

Pages use `requests`, `status`, `failures`, `explanations`, `outdated` and `trials`, which load no model.
The rest runs in workers.
"""
