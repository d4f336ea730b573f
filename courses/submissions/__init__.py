"""The class's hand-ins as an instructor sees them: opening, closing, more time and excuses."""
