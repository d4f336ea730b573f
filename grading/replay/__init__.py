"""How much reading Shortmark would have saved on answers that are already marked."""
