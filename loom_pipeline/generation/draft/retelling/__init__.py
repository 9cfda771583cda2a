"""Retelling a bible's third-person notes as the words of one of its people."""
