"""Comments and deductions that markers reuse."""
