"""What admins do: manage courses and accounts, and export or erase one person's data."""
