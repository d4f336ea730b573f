"""A backup is a zip file of an SQLite database and, if the data folder holds the one in use, the secret key.

It keeps the tables of the release that made it. A later release restores those, then migrates them.
"""
