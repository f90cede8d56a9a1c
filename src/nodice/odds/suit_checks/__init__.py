"""The odds of suit checks: exact, at the table and in whole sessions."""
