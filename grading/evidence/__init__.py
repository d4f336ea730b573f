"""One download that shows an exam board how an assignment was marked."""
