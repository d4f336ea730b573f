"""From a request for scoring to stored suggestions. Only `requests` is for web processes to import."""
