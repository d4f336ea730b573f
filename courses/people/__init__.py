"""Enrolments, rosters, invitations and slips."""
