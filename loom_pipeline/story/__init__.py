"""What a story is made of: the bible, its fact ledger, and the records of sessions and questions."""
