"""Accounts, signing in, sessions and mail."""
