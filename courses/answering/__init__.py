"""A student's drafts, hand-ins and receipts."""
